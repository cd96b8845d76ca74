#pragma once

#include <span>
#include <vector>

#include "game/commands.hpp"
#include "game/messages/refusal.hpp"
#include "game/view.hpp"
#include "store/saved_seat_state.hpp"

namespace civrules::match {

/// One player's access to a game, whether the game is local or hosted by a service.
class PlayerSeat {
 public:
  virtual ~PlayerSeat() = default;

  /// The game as the player knows it. The view is valid until the next command.
  virtual game::View view() const = 0;
  /// Gives the command in the player's name. If it ends the turn, the computer players have moved
  /// when this returns.
  [[nodiscard]] virtual std::optional<game::Refusal> send(const game::Command& command) = 0;

  /// All the player's news and delegated tasks. The reference is valid until the next command.
  virtual const store::SavedSeatState& record() const = 0;
  /// Returns the news that the player has not seen, and marks it as seen.
  virtual std::vector<game::Message> take_messages() = 0;
  /// Adds to the player's news.
  virtual void tell(game::Message message) = 0;
  /// Replaces the player's delegated tasks. It is refused if they cannot be saved.
  [[nodiscard]] virtual std::optional<game::Refusal> delegate(
      const store::DelegatedTasks& delegation) = 0;
  /// Adds the player's words to the news of every person in the game.
  [[nodiscard]] virtual std::optional<game::Refusal> say(std::string_view text) = 0;

  /// The whole game, if this player is also its operator and so may send the operator's commands;
  /// otherwise null.
  virtual const game::Game* operated_game() const = 0;
};

}  // namespace civrules::match
