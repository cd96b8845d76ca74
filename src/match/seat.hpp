#pragma once

#include <span>
#include <vector>

#include "base/failure.hpp"
#include "game/commands.hpp"
#include "game/view.hpp"
#include "store/seat_record.hpp"

namespace civrules::match {

/// One player's place at a game, wherever that game runs.
class Seat {
 public:
  virtual ~Seat() = default;

  /// Lasts until the next command.
  virtual game::View view() const = 0;
  /// Gives the command in the player's name. After EndTurn, the others have moved.
  [[nodiscard]] virtual std::optional<Failure> send(const game::Command& command) = 0;

  /// All the player's news, and what it has delegated. Lasts until the next command.
  virtual const store::SeatRecord& record() const = 0;
  /// The news that the player has yet to see.
  virtual std::vector<game::Message> take_messages() = 0;
  /// Adds to the player's news.
  virtual void tell(game::Message message) = 0;
  /// Saved with the game, or refused.
  [[nodiscard]] virtual std::optional<Failure> delegate(const store::Delegation& delegation) = 0;

  /// The whole game, if whoever sits here is also its operator and may send the operator's
  /// commands. Otherwise null.
  virtual const game::Game* operated_game() const = 0;
};

}  // namespace civrules::match
