#pragma once

#include <optional>
#include <string>

#include "game/observer.hpp"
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
  /// For bribing and inciting: the most gold to pay. Nothing for all that the player has.
  std::optional<int> offer;
};

/// An action that passes, with its variant and its target settled.
struct Attempt {
  ActionId action;
  Target target;
};

/// What the actor can do as far as the observer knows, or else what is in the way. All the ids
/// exist.
struct Prospect {
  Obstacle obstacle;
  Attempt attempt;
  /// In gold. It is also set if that is all that is in the way. Of what another player asks, a
  /// player knows only the least that it can be.
  std::optional<int> price;
  /// False if something that the observer cannot see may yet forbid it.
  bool is_certain = true;

  explicit operator bool() const { return !obstacle; }
};

Prospect prospect_of(const Observer& observer, UnitId actor, ActionId action, const Target& target);
inline Prospect prospect_of(const Observer& observer, UnitId actor, Action action,
                            const Target& target) {
  return prospect_of(observer, actor, id_of(action), target);
}
/// The obstacle in words, with the price or the actor's own requirement that is in the way.
std::string explain(const Observer& observer, UnitId actor, const Prospect& refused);
/// The player whom the action would touch, or nothing.
PlayerId target_player(const Game& game, ActionId action, const Target& target);

/// Whether the price is another player's to set.
bool has_secret_price(Action action);
/// Takes the moves that the rules charge for trying an action that proves impossible.
void charge_failed_attempt(Game& game, UnitId actor, const Attempt& attempt);
/// `name` is for a new city.
void perform(Game& game, UnitId actor, const Attempt& attempt, const std::string& name = {});

}  // namespace civrules::game
