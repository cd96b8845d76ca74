#pragma once

#include <vector>

#include "game/commands.hpp"
#include "game/refusal.hpp"
#include "game/view.hpp"

namespace civrules::match {

/// One player's place at a game, wherever that game runs.
class Seat {
 public:
  virtual ~Seat() = default;

  /// Lasts until the next command.
  virtual game::View view() const = 0;
  /// Gives the command in the player's name. After EndTurn, the others have moved.
  [[nodiscard]] virtual game::Verdict send(const game::Command& command) = 0;
  /// Those since the last call.
  virtual std::vector<game::Message> take_messages() = 0;

  /// The whole game, if whoever sits here is also its operator and may send the operator's
  /// commands. Otherwise null.
  virtual const game::Game* operated_game() const = 0;
};

}  // namespace civrules::match
