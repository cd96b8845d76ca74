#pragma once

#include "game/commands.hpp"
#include "store/save_file.hpp"

namespace civrules::match {

/// Keeps a running game in its file: every command, and the whole state once a turn.
class Keeper {
 public:
  /// The file holds the game as it is now.
  Keeper(store::SaveFile file, const game::Game& game)
      : file_(std::move(file)), stored_turn_(game.turn()) {}

  /// Gives a command, and notes it for the next commit unless it is refused.
  game::Verdict execute(game::Game& game, PlayerId actor, const game::Command& command);
  /// Writes what has been noted. If that fails, the notes are dropped and the file is as it was.
  [[nodiscard]] game::Verdict commit(const game::Game& game);
  /// Writes the whole state, so that the file opens without a replay.
  [[nodiscard]] game::Verdict store_state(const game::Game& game) {
    return file_.append({}, &game);
  }

 private:
  void note_fired_rules(game::Game& game);

  store::SaveFile file_;
  store::Changes changes_;
  int stored_turn_;
};

}  // namespace civrules::match
