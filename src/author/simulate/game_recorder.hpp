#pragma once

#include "author/simulate/balance_counter.hpp"
#include "game/game.hpp"

namespace civrules::author {

/// Watches one game and builds its SimulatedGameRecord.
class GameRecorder {
 public:
  /// What occurred before this call is not counted, unless the game is on its first turn.
  GameRecorder(const game::Game& game, bool wants_curves);

  int turns() const { return record_.turns; }
  /// Call this after each turn.
  void note_turn();
  SimulatedGameRecord finish();

 private:
  void note_counts(int turn_played);
  void record_totals();

  const game::Game& game_;
  bool wants_curves_;
  SimulatedGameRecord record_;
  /// The game's running counts at the last note_counts(), in the order of `record_.counts`.
  std::vector<std::int64_t> noted_;
  BalanceCounter balance_;
};

}  // namespace civrules::author
