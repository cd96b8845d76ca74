#include "mechanics/unit/actions.hpp"

#include <algorithm>
#include <utility>

#include "mechanics/caps.hpp"
#include "mechanics/unit/bribery.hpp"
#include "mechanics/unit/hard_requirements.hpp"
#include "mechanics/unit/least_price.hpp"
#include "mechanics/unit/upgrade.hpp"

namespace civrules {
namespace {

/// Even the all-seeing observer lets a unit act only on a target that its owner knows of.
FogObserver owner_view(const GameFacts& game, UnitId actor) {
  return {game, game.unit(actor).owner};
}

Context actor_context(const GameFacts& game, UnitId actor, PlayerId other) {
  Context context = game.world.context(actor);
  context.other_player = other;
  return context;
}

/// The contexts in which an enabler's target requirements are tested.
struct TargetContexts {
  /// For a stack there is one for each unit.
  std::vector<Context> contexts;
  /// The parts of those contexts that the observer cannot fill in.
  ContextSlots hidden;
};

TargetContexts target_contexts(const FogObserver& observer, ActionTarget kind,
                               const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const Context place{.player = observer.city_owner(target.tile),
                      .city = observer.city(target.tile),
                      .tile = target.tile};
  TargetContexts side;
  switch (kind) {
    case ActionTarget::city:
      side.contexts = {place};
      if (observer.sees_inside(place.city)) {
        side.contexts.front().building = game.production(place.city).building;
        side.contexts.front().unit_type = game.production(place.city).unit;
      } else {
        side.hidden = {ContextSlot::building, ContextSlot::unit_type};
      }
      break;
    case ActionTarget::unit: side.contexts = {game.world.context(target.unit)}; break;
    case ActionTarget::stack:
      if (observer.has_hidden_garrison(target.tile)) {
        return {{place}, {ContextSlot::player, ContextSlot::unit, ContextSlot::unit_type}};
      }
      for (const UnitId unit : game.tile(target.tile).units) {
        if (observer.sees(unit)) {
          side.contexts.push_back(game.world.context(unit));
        }
      }
      break;
    case ActionTarget::tile:
      side.contexts = {place};
      side.contexts.front().player = observer.owner(target.tile);
      break;
    case ActionTarget::extras:
      side.contexts = {place};
      side.contexts.front().player =
          observer.sees(target.tile) ? game.tile(target.tile).extras_owner : PlayerId();
      break;
    case ActionTarget::self: side.contexts.emplace_back(); break;
  }
  return side;
}

std::optional<Obstacle> missing_target(const FogObserver& observer, UnitId actor,
                                       const ActionType& type, const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(actor);
  const int distance = game.grid().step_distance(unit.tile, target.tile);
  if (distance < type.min_distance || distance > type.max_distance) {
    return distance < type.min_distance ? obstacle::target_too_near : obstacle::target_too_far;
  }
  if (type.target == ActionTarget::city) {
    const CityId city = observer.city(target.tile);
    return unless(city && owner_view(game, actor).city(target.tile) == city,
                  obstacle::no_known_city_there);
  }
  if (type.target == ActionTarget::tile || type.target == ActionTarget::extras) {
    return unless(observer.ground(target.tile) != nullptr, obstacle::unknown_tile);
  }
  return unless(type.target != ActionTarget::stack ||
                    (observer.is_occupied(target.tile) &&
                     (distance <= 1 || owner_view(game, actor).sees(target.tile))),
                obstacle::no_visible_unit_there);
}

/// Whether the observer sees all that an action's hard requirements read of its target.
bool is_in_plain_view(const FogObserver& observer, ActionTarget kind, TileId tile) {
  if (kind == ActionTarget::city) {
    return observer.sees_inside(observer.city(tile));
  }
  return kind == ActionTarget::self || kind == ActionTarget::unit || observer.sees_every_unit(tile);
}

bool is_step(ActionResult result) {
  using enum ActionResult;
  return result == move || result == disembark || result == embark || result == enter_hut ||
         result == conquer_extras;
}

/// Checks one variant of an action on a resolved target, ignoring the actions that block it.
ActionCheck examine(const FogObserver& observer, UnitId actor, ActionId action,
                    const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const ActionType& type = game.rules().actions[action];
  ActionCheck checked{missing_target(observer, actor, type, target), {action, target}};
  // Every step tries several actions, so those are ruled out before their enablers are tested.
  if (!checked.obstacle && is_step(type.result)) {
    checked.obstacle = hard_requirement_obstacle(observer, actor, action, target);
  }
  if (checked.obstacle) {
    return checked;
  }
  bool enabled = true;
  checked.is_certain = is_in_plain_view(observer, type.target, target.tile);
  TargetContexts side = target_contexts(observer, type.target, target);
  for (Context& theirs : side.contexts) {
    theirs.other_player = game.unit(actor).owner;
    const Context own = actor_context(game, actor, theirs.player);
    enabled = enabled && observer.enables(action, own, theirs, FogAssumption::best, side.hidden);
    checked.is_certain = checked.is_certain && enabled &&
                         (observer.sees_all() ||
                          observer.enables(action, own, theirs, FogAssumption::worst, side.hidden));
  }
  // A failed hard requirement is a clearer reason than "not enabled", so it is preferred. But one
  // about a city could reveal that city's secrets, so it is tested only if an enabler holds.
  if (!is_step(type.result) && (enabled || type.target != ActionTarget::city)) {
    checked.obstacle = hard_requirement_obstacle(observer, actor, action, target);
  }
  if (!enabled && !checked.obstacle) {
    checked.obstacle = obstacle::not_enabled;
  }
  return checked;
}

/// Picks the unit to act on, where the action needs one and none is named.
ActionCheck examine_any(const FogObserver& observer, UnitId actor, ActionId action,
                        ActionTargetChoice target) {
  const GameFacts& game = observer.game();
  if (game.rules().actions[action].target != ActionTarget::unit || target.unit) {
    return examine(observer, actor, action, target);
  }
  ActionCheck checked{obstacle::no_visible_unit_there};
  for (const UnitId unit : game.tile(target.tile).units) {
    if (!checked && unit != actor && owner_view(game, actor).sees(unit)) {
      target.unit = unit;
      checked = examine(observer, actor, action, target);
    }
  }
  return checked;
}

bool may_do(const GameFacts& game, UnitId actor, ActionId action) {
  return game.tables().unit_types[game.unit(actor).type].may_do_exactly[action.index()];
}

ActionCheck examine_with_blocks(const FogObserver& observer, UnitId actor, ActionId action,
                                const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const ActionCheck checked = examine_any(observer, actor, action, target);
  if (!checked) {
    return checked;
  }
  const ActionType& type = game.rules().actions[action];
  for (const ActionId rival : type.blocked_by) {
    const ActionTarget kind = game.rules().actions[rival].target;
    if (!may_do(game, actor, rival) || (kind == ActionTarget::unit && !target.unit)) {
      continue;
    }
    const ActionTargetChoice aim =
        kind == ActionTarget::self ? ActionTargetChoice{game.unit(actor).tile} : target;
    if (const ActionCheck other = examine(observer, actor, rival, aim); other && other.is_certain) {
      // A blocked order to disband turns into the blocking action, which recovers the unit's
      // shields.
      const bool disbands =
          type.result == ActionResult::disband_unit || type.result == ActionResult::recycle_unit;
      return disbands ? other : ActionCheck{obstacle::blocked_by_action};
    }
  }
  return checked;
}

/// For a player, the least that the bribe can cost.
int price_of_bribe(const FogObserver& observer, PlayerId briber, UnitId target) {
  return observer.sees_all() ? bribe_price(observer.game(), briber, target)
                             : least_bribe_price(observer, briber, target);
}

void add_price(const FogObserver& observer, UnitId actor, ActionCheck& checked) {
  const GameFacts& game = observer.game();
  const PlayerId player = game.unit(actor).owner;
  const ActionTargetChoice& target = checked.attempt.target;
  const ActionType& action = game.rules().actions[checked.attempt.action];
  if (action.result == ActionResult::upgrade_unit) {
    checked.price = upgrade_price(game, actor);
  } else if (action.result == ActionResult::bribe_unit) {
    checked.price = price_of_bribe(observer, player, target.unit);
  } else if (action.result == ActionResult::bribe_stack) {
    checked.price = 0;
    for (const UnitId unit : game.tile(target.tile).units) {
      checked.price = saturating_add(
          game, *checked.price, observer.sees(unit) ? price_of_bribe(observer, player, unit) : 0);
    }
  } else if (has_secret_price(action)) {
    checked.price = observer.sees_all() ? incite_price(game, player, observer.city(target.tile))
                                        : least_incite_price(observer, target.tile);
  } else {
    return;
  }
  checked.obstacle =
      unless(*checked.price <= gold_on_offer(game, actor, target), obstacle::price_too_high);
}

/// Fills in the target's tile from its unit, or else from the actor.
ActionTargetChoice with_tile(const GameFacts& game, UnitId actor, ActionTargetChoice target) {
  if (target.unit) {
    target.tile = game.unit(target.unit).tile;
  } else if (!target.tile) {
    target.tile = game.unit(actor).tile;
  }
  return target;
}

}  // namespace

ActionCheck check_exact_action(const FogObserver& observer, UnitId actor, ActionId action,
                               const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  if (!may_do(game, actor, action)) {
    return {obstacle::unit_type_cannot};
  }
  if (target.unit && (target.unit == actor || !owner_view(game, actor).sees(target.unit))) {
    return {obstacle::no_such_visible_unit};
  }
  ActionCheck checked =
      examine_with_blocks(observer, actor, action, with_tile(game, actor, target));
  if (checked) {
    add_price(observer, actor, checked);
  }
  return checked;
}

ActionCheck check_action(const FogObserver& observer, UnitId actor, ActionId action,
                         const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const ActionType& type = game.rules().actions[action];
  if (type.result == ActionResult::unimplemented || type.result == ActionResult::permission) {
    return {obstacle::no_such_action};
  }
  if (is_step(type.result) && game.world.type_of(actor).moves_at_random) {
    return {obstacle::moves_at_random};
  }
  if (!type.acts_as || action != id_of(*type.acts_as)) {
    return check_exact_action(observer, actor, action, target);
  }
  const auto rank = [](const ActionCheck& each) { return each ? 2 + int{each.is_certain} : 1; };
  ActionCheck best{obstacle::unit_type_cannot};
  int best_rank = 0;
  for (const ActionId variant : game.tables().variants[*type.acts_as]) {
    if (may_do(game, actor, variant)) {
      const ActionCheck tried = check_exact_action(observer, actor, variant, target);
      best = rank(tried) > best_rank ? tried : best;
      best_rank = rank(best);
    }
  }
  return best;
}

bool may_be_promoted(const GameFacts& game, UnitId unit) {
  const ActionId action = game.rules().action_rules.promotion;
  return action ? game.world.enables(action, game.world.context(unit), {})
                : !game.world.type_of(unit).flags.contains(UnitFlag::no_veteran);
}

bool may_escape_stack(const GameFacts& game, UnitId unit) {
  const ActionId action = game.rules().action_rules.stack_escape;
  return action ? game.world.enables(action, game.world.context(unit), {})
                : game.world.type_of(unit).flags.contains(UnitFlag::can_escape);
}

int action_move_cost(const GameFacts& game, UnitId actor, ActionId action) {
  Context context = game.world.context(actor);
  context.action = action;
  return game.effect(EffectType::action_success_actor_move_cost, context);
}

bool is_spent_by(const GameFacts& game, UnitId actor, ActionId action) {
  const ActionType& type = game.rules().actions[action];
  return type.spends_actor || (type.spends_missiles &&
                               game.world.class_of(actor).flags.contains(UnitClassFlag::missile));
}

int success_chance(const GameFacts& game, UnitId actor, const ActionAttempt& attempt) {
  const ActionRules& rules = game.rules().action_rules;
  Context context{.player = game.unit(actor).owner,
                  .other_player = target_player(game, attempt.action, attempt.target),
                  .city = game.tile(attempt.target.tile).city,
                  .unit = actor,
                  .unit_type = rules.effects_see_the_actor ? game.unit(actor).type : UnitTypeId(),
                  .action = attempt.action};
  const int base = game.rules().actions[attempt.action].base_odds == BaseOdds::diplchance
                       ? game.settings()[Setting::diplchance]
                       : 100;
  const int helped = base + base * game.effect(EffectType::action_odds_pct, context) / 100;
  std::swap(context.player, context.other_player);
  const std::int64_t resisted = std::int64_t{rules.odds_effects_compound ? helped : base} *
                                game.effect(EffectType::action_resist_pct, context) / 100;
  return static_cast<int>(std::clamp<std::int64_t>(helped - resisted, 0, 100));
}

int gold_on_offer(const GameFacts& game, UnitId actor, const ActionTargetChoice& target) {
  const int held = game.player(game.unit(actor).owner).gold;
  return std::min(held, target.offer.value_or(held));
}

bool has_secret_price(const ActionType& action) {
  return action.result == ActionResult::bribe_unit || action.result == ActionResult::bribe_stack ||
         action.result == ActionResult::incite_city;
}

PlayerId target_player(const GameFacts& game, ActionId action, const ActionTargetChoice& target) {
  const Tile& tile = game.tile(target.tile);
  switch (game.rules().actions[action].target) {
    case ActionTarget::unit: return target.unit ? game.unit(target.unit).owner : PlayerId();
    case ActionTarget::stack:
      return tile.units.empty() ? PlayerId() : game.unit(tile.units.front()).owner;
    case ActionTarget::city: return tile.city ? game.city(tile.city).owner : PlayerId();
    case ActionTarget::tile: return tile.city ? game.city(tile.city).owner : tile.owner;
    case ActionTarget::extras: return tile.extras_owner;
    case ActionTarget::self: return {};
  }
  return {};
}

const Condition* unmet_actor_requirement(const FogObserver& observer, UnitId actor,
                                         const ActionCheck& refused) {
  const GameFacts& game = observer.game();
  const auto& [action, target] = refused.attempt;
  if (refused.obstacle != obstacle::not_enabled || !owner_view(game, actor).sees(target.tile)) {
    return nullptr;
  }
  const Context context =
      actor_context(game, actor,
                    target_contexts(observer, game.rules().actions[action].target, target)
                        .contexts.front()
                        .player);
  std::optional<std::vector<const Condition*>> fewest;
  for (const ActionEnablerId id : game.tables().enablers[action]) {
    std::vector<const Condition*> unmet = conjuncts(game.rules().enablers[id].actor);
    for (const Condition* part : conjuncts(game.rules().actions[action].amendments)) {
      unmet.push_back(part);
    }
    std::erase_if(unmet, [&](const Condition* part) { return observer.allows(*part, context); });
    if (!fewest || unmet.size() < fewest->size()) {
      fewest = std::move(unmet);
    }
  }
  return fewest && !fewest->empty() ? fewest->front() : nullptr;
}

}  // namespace civrules
