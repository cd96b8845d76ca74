#pragma once

#include <optional>
#include <string>

#include "mechanics/fog/observer.hpp"
#include "messages/obstacles.hpp"

// Whether a unit may do an action to a target.

namespace civrules {

/// What an action is done to.
struct ActionTargetChoice {
  /// The target tile, or the tile of the target city or stack. Nothing for the actor's own tile.
  TileId tile;
  /// For an action on one unit, in place of the tile. Nothing picks the first suitable unit in
  /// sight.
  UnitId unit;
  /// For targeted sabotage; nothing for the production.
  BuildingId building;
  /// For targeted theft.
  TechId tech;
  /// For bribing and inciting: the most gold to pay. Nothing for all that the player has.
  std::optional<int> offer;
};

/// An action with its variant and its target resolved.
struct ActionAttempt {
  ActionId action;
  ActionTargetChoice target;
};

/// Whether an action is legal as far as the observer knows, and if not, why not.
struct ActionCheck {
  std::optional<Obstacle> obstacle;
  ActionAttempt attempt;
  /// The gold that the action costs, if any. It is also set if the price is the only obstacle.
  /// Where another player sets the price, a player is given only a lower bound.
  std::optional<int> price;
  /// False if something that the observer cannot see may yet forbid it.
  bool is_certain = true;

  explicit operator bool() const { return !obstacle; }
};

/// Checks the range, the enablers, the hard requirements, the blocking actions and the price. Every
/// id in `target` must exist.
ActionCheck check_action(const FogObserver& observer, UnitId actor, ActionId action,
                         const ActionTargetChoice& target);
inline ActionCheck check_action(const FogObserver& observer, UnitId actor, Action action,
                                const ActionTargetChoice& target) {
  return check_action(observer, actor, id_of(action), target);
}
/// The same for this one action: a built-in one does not stand for its variants.
ActionCheck check_exact_action(const FogObserver& observer, UnitId actor, ActionId action,
                               const ActionTargetChoice& target);
/// For an action that was refused because no enabler holds: the first requirement that the actor
/// fails, in the enabler that is nearest to holding. Null if the cause is not the actor, or if the
/// actor's owner does not see the target.
const Condition* unmet_actor_requirement(const FogObserver& observer, UnitId actor,
                                         const ActionCheck& refused);
/// The player who owns the action's target, or nothing.
PlayerId target_player(const GameFacts& game, ActionId action, const ActionTargetChoice& target);

bool may_be_promoted(const GameFacts& game, UnitId unit);
/// Whether the unit may try to leave a stack whose defender has died.
bool may_escape_stack(const GameFacts& game, UnitId unit);

/// The move fragments that success costs the unit where it now stands, beyond those of any step.
int action_move_cost(const GameFacts& game, UnitId actor, ActionId action);
/// Whether success uses up the unit.
bool is_spent_by(const GameFacts& game, UnitId actor, ActionId action);
/// The chance, in percent, of one roll for the action's success.
int success_chance(const GameFacts& game, UnitId actor, const ActionAttempt& attempt);

/// The most gold that the actor's owner will pay: its offer, up to what it has.
int gold_on_offer(const GameFacts& game, UnitId actor, const ActionTargetChoice& target);
/// Whether the action's price depends on another player's secrets.
bool has_secret_price(const ActionType& action);

}  // namespace civrules
