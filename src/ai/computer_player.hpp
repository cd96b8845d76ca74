#pragma once

#include <functional>
#include <memory>

#include "game/commands.hpp"
#include "game/view.hpp"

namespace civrules::ai {

/// Carries out a command in the name of the player whose turn it is. False if it was refused.
using SubmitCommand = std::function<bool(const game::Command&)>;

/// Plays the turns of any player of one game, barbarians and animals included.
///
/// It keeps only caches between turns, so it need not be saved: a new instance makes the same
/// choices in a loaded game as the old one would have.
class ComputerPlayer {
 public:
  /// Raised when their play changes so much that a study should not mix old games with new.
  static constexpr int edition = 2;

  ComputerPlayer();
  ComputerPlayer(ComputerPlayer&& other) noexcept;
  ComputerPlayer& operator=(ComputerPlayer&& other) noexcept;
  ~ComputerPlayer();

  /// Gives all of the viewer's commands for this turn but EndTurn, which is the caller's to give.
  void play_turn(const game::View& view, const SubmitCommand& submit);
  /// Only answers the viewer's open choices.
  void choose(const game::View& view, const SubmitCommand& submit);

 private:
  struct Cache;

  Cache& cache_for(const game::View& view);

  std::unique_ptr<Cache> cache_;
};

}  // namespace civrules::ai
