#pragma once

#include "author/simulate/study_records.hpp"
#include "game/game.hpp"

namespace civrules::author {

/// Follows one game, and writes down what happens on which turn.
class Recorder {
 public:
  /// What happened before is left out, unless the game is on its first turn.
  Recorder(const game::Game& game, bool wants_curves);

  int turns() const { return record_.turns; }
  /// After each turn.
  void note_turn();
  store::GameRecord finish();

 private:
  void note_counts(int turn_played);
  void take_census();

  const game::Game& game_;
  bool wants_curves_;
  store::GameRecord record_;
  /// The game's own counts when they were last noted, in the order of the record's.
  std::vector<std::int64_t> noted_;
};

}  // namespace civrules::author
