#pragma once

#include <functional>
#include <memory>

#include "game/commands.hpp"
#include "game/view.hpp"

namespace civrules::ai {

/// Carries out a command in the name of the player whose turn it is. False if it was refused.
using Submit = std::function<bool(const game::Command&)>;

/// Plays any seat of one game, barbarians and animals included.
///
/// It remembers nothing that could change a choice, so there is nothing of it to save: a new one
/// plays a loaded game on just as the old one would have.
class ComputerPlayer {
 public:
  ComputerPlayer();
  ComputerPlayer(ComputerPlayer&& other) noexcept;
  ComputerPlayer& operator=(ComputerPlayer&& other) noexcept;
  ~ComputerPlayer();

  /// Gives all of the viewer's commands for this turn but EndTurn, which is the caller's to give.
  void play_turn(const game::View& view, const Submit& submit);

 private:
  struct Workspace;

  std::unique_ptr<Workspace> workspace_;
};

}  // namespace civrules::ai
