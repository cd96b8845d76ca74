#include "mechanics/unit/steps.hpp"

#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/transport.hpp"

namespace civrules {
namespace {

/// The first action with the result that the unit can do to the transport.
ActionCheck first_on_transport(const FogObserver& observer, UnitId unit, ActionResult result,
                               UnitId transport) {
  const Ruleset& rules = observer.game().rules();
  for (const ActionId action : rules.actions.ids()) {
    if (rules.actions[action].result != result) {
      continue;
    }
    if (const ActionCheck checked =
            check_exact_action(observer, unit, action, {.unit = transport})) {
      return checked;
    }
  }
  return {obstacle::not_enabled};
}

}  // namespace

ActionCheck check_step(const FogObserver& observer, UnitId unit, TileId to) {
  const GameFacts& game = observer.game();
  const ActionRules& rules = game.rules().action_rules;
  const ActionCheck built_in{entry_obstacle(observer, unit, to), {.target = {to}}};
  if (!built_in || !rules.boarding_is_an_action) {
    return built_in;
  }
  if (game.world.type_of(unit).moves_at_random) {
    return {obstacle::moves_at_random};
  }
  for (const ActionId action : game.tables().step_actions) {
    ActionTargetChoice target{to};
    if (game.rules().actions[action].result == ActionResult::embark) {
      target.unit = transport_for(observer, unit, to);
      if (!target.unit || can_survive_at(observer, unit, to)) {
        continue;
      }
    }
    if (const ActionCheck checked = check_exact_action(observer, unit, action, target)) {
      return checked;
    }
  }
  const bool needs_action = rules.moves_are_actions || game.unit(unit).transport ||
                            observer.can_exist_at(game.unit(unit).type, to) == Truth::no;
  return needs_action ? ActionCheck{obstacle::step_not_enabled} : built_in;
}

ActionCheck check_boarding(const FogObserver& observer, UnitId unit, UnitId transport) {
  const GameFacts& game = observer.game();
  if (game.unit(transport).tile != game.unit(unit).tile || !can_leave_transport(game, unit) ||
      !can_board(observer, unit, transport)) {
    return {obstacle::no_transport};
  }
  return game.rules().action_rules.boarding_is_an_action
             ? first_on_transport(observer, unit, ActionResult::board, transport)
             : ActionCheck();
}

ActionCheck check_deboarding(const FogObserver& observer, UnitId unit) {
  const GameFacts& game = observer.game();
  const Unit& facts = game.unit(unit);
  if (!facts.transport) {
    return {obstacle::not_aboard};
  }
  if (game.rules().action_rules.boarding_is_an_action) {
    const ActionCheck checked =
        first_on_transport(observer, unit, ActionResult::deboard, facts.transport);
    return checked ? checked : ActionCheck{obstacle::cannot_get_off};
  }
  return {unless(can_leave_transport(game, unit) && can_survive_at(observer, unit, facts.tile),
                 obstacle::cannot_get_off)};
}

}  // namespace civrules
