#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"
#include "game/refusal.hpp"

// Whether a unit may do an action (actions.cpp), and doing it (perform.cpp).

namespace civrules::game {

/// What an action is done to.
struct Target {
  /// The tile itself, or that of the city or the stack. Nothing for the actor's own.
  TileId tile;
  /// For an action on one unit, in place of the tile. Nothing for the first in sight that will do.
  UnitId unit;
  /// For targeted sabotage; nothing for the production.
  BuildingId building;
  /// For targeted theft.
  TechId tech;
};

/// An action that passes, with its variant and its target settled.
struct Attempt {
  ActionId action;
  Target target;
  /// It looks possible to the actor, but something that the actor cannot see forbids it.
  bool futile = false;
};

/// What the actor may try, or else what is in the way. All the ids exist.
struct Prospect {
  Obstacle obstacle;
  Attempt attempt;
  /// In gold. It is also set if that is all that is in the way.
  std::optional<int> price;

  explicit operator bool() const { return !obstacle; }
};

Prospect prospect_of(const Game& game, UnitId actor, ActionId action, const Target& target);
inline Prospect prospect_of(const Game& game, UnitId actor, Action action, const Target& target) {
  return prospect_of(game, actor, id_of(action), target);
}
/// The obstacle in words, with the price or the actor's own requirement that is in the way.
std::string explain(const Game& game, UnitId actor, const Prospect& refused);
/// The player whom the action would touch, or nothing.
PlayerId target_player(const Game& game, ActionId action, const Target& target);

/// `name` is for a new city.
void perform(Game& game, UnitId actor, const Attempt& attempt, const std::string& name = {});

}  // namespace civrules::game
