#include "game/unit/actions.hpp"

#include <algorithm>
#include <utility>

#include "engine/evaluate.hpp"
#include "game/map/vision.hpp"
#include "game/unit/action_limits.hpp"
#include "game/unit/bribery.hpp"
#include "game/unit/recovery.hpp"
#include "rules/wording.hpp"

namespace civrules::game {
namespace {

constexpr std::string_view not_enabled = "the rules do not allow it here";

Context actor_context(const Game& game, UnitId actor, PlayerId other) {
  Context context = game.world.context(actor);
  context.other_player = other;
  return context;
}

/// The contexts of the target's side. For a stack there is one for each unit.
std::vector<Context> target_contexts(const Game& game, ActionTarget kind, const Target& target) {
  const Tile& tile = game.tile(target.tile);
  std::vector<Context> contexts;
  switch (kind) {
    case ActionTarget::city: {
      Context& context = contexts.emplace_back(game.world.context(tile.city));
      context.building = game.data(tile.city).production.building;
      context.unit_type = game.data(tile.city).production.unit;
      break;
    }
    case ActionTarget::unit: contexts.push_back(game.world.context(target.unit)); break;
    case ActionTarget::stack:
      for (const UnitId unit : tile.units) {
        contexts.push_back(game.world.context(unit));
      }
      break;
    case ActionTarget::tile:
      contexts.push_back({.player = tile.owner, .city = tile.city, .tile = target.tile});
      break;
    case ActionTarget::self: contexts.emplace_back(); break;
  }
  return contexts;
}

/// Whether it reads what one player cannot see of another.
bool is_secret(const Condition& condition) {
  using enum RequirementKind;
  constexpr BitSet<RequirementKind, requirement_kind_count> secrets{
      tech,     tech_flag, min_techs, building,    building_genus, building_flag, government,
      variable, discovery, knowledge, min_culture, nationality,    good,          min_move_frags};
  bool found = false;
  for_each_atom(condition, [&](const Condition& atom) {
    found = found || secrets.contains(atom.requirement.kind);
  });
  return found;
}

/// Whether some enabler fails on nothing but the target's secrets.
bool looks_enabled(const Game& game, ActionId action, const Context& actor, const Context& target) {
  if (!target.player || target.player == actor.player ||
      !holds(game.world, game.rules().actions[action].amendments, actor)) {
    return false;
  }
  return std::ranges::any_of(game.tables().enablers[action], [&](EnablerId id) {
    const Enabler& enabler = game.rules().enablers[id];
    return holds(game.world, enabler.actor, actor) &&
           std::ranges::all_of(conjuncts(enabler.target), [&](const Condition* part) {
             return is_secret(*part) || holds(game.world, *part, target);
           });
  });
}

Obstacle missing_target(const Game& game, UnitId actor, const ActionType& type,
                        const Target& target) {
  const Unit& unit = game.unit(actor);
  const int distance = game.grid().step_distance(unit.tile, target.tile);
  if (distance < type.min_distance || distance > type.max_distance) {
    return distance < type.min_distance ? "the target is too near" : "the target is too far away";
  }
  const Tile& tile = game.tile(target.tile);
  if (type.target == ActionTarget::city) {
    return unless(tile.city && known_city_id(game, unit.owner, target.tile) == tile.city,
                  "you know of no city there");
  }
  return unless(type.target != ActionTarget::stack ||
                    (!tile.units.empty() && (distance <= 1 || sees(game, unit.owner, target.tile))),
                "you see no unit there");
}

/// For one variant and a target that is settled, leaving aside what blocks it.
Prospect examine(const Game& game, UnitId actor, ActionId action, const Target& target) {
  const ActionType& type = game.rules().actions[action];
  Prospect prospect{missing_target(game, actor, type, target), {action, target}};
  if (prospect.obstacle) {
    return prospect;
  }
  bool enabled = true;
  for (Context& side : target_contexts(game, type.target, target)) {
    side.other_player = game.unit(actor).owner;
    const Context own = actor_context(game, actor, side.player);
    if (enabled && !game.world.enables(action, own, side)) {
      prospect.attempt.futile = true;
      enabled = looks_enabled(game, action, own, side);
    }
  }
  // A fixed condition makes the plainer reason, but one about a city may give its affairs away.
  if (enabled || type.target != ActionTarget::city) {
    prospect.obstacle = fixed_obstacle(game, actor, *type.acts_as, target);
  }
  if (!enabled && !prospect.obstacle) {
    prospect.obstacle = not_enabled;
  }
  return prospect;
}

/// Picks the unit to act on, where the action needs one and none is named.
Prospect examine_any(const Game& game, UnitId actor, ActionId action, Target target) {
  if (game.rules().actions[action].target != ActionTarget::unit || target.unit) {
    return examine(game, actor, action, target);
  }
  Prospect prospect{"you see no unit there"};
  for (const UnitId unit : game.tile(target.tile).units) {
    if (!prospect && unit != actor && sees(game, game.unit(actor).owner, unit)) {
      target.unit = unit;
      prospect = examine(game, actor, action, target);
    }
  }
  return prospect;
}

bool may_do(const Game& game, UnitId actor, Action action) {
  return game.tables().unit_types[game.unit(actor).type].may_do.contains(action);
}

Prospect examine_with_blocks(const Game& game, UnitId actor, ActionId action,
                             const Target& target) {
  const Prospect prospect = examine_any(game, actor, action, target);
  if (!prospect) {
    return prospect;
  }
  const ActionType& type = game.rules().actions[action];
  for (const ActionId rival : type.blocked_by) {
    const std::optional<Action> kind = game.rules().actions[rival].acts_as;
    if (!kind || !may_do(game, actor, *kind)) {
      continue;
    }
    if (const Prospect other = examine_any(game, actor, rival, target);
        other && !other.attempt.futile) {
      // Whoever disbands a unit would rather have its shields than a refusal.
      const bool disbands =
          type.acts_as == Action::disband_unit || type.acts_as == Action::recycle_unit;
      return disbands ? other : Prospect{"another action takes precedence there"};
    }
  }
  return prospect;
}

void add_price(const Game& game, UnitId actor, Prospect& prospect) {
  const PlayerId player = game.unit(actor).owner;
  const Target& target = prospect.attempt.target;
  switch (*game.rules().actions[prospect.attempt.action].acts_as) {
    case Action::bribe_unit: prospect.price = bribe_price(game, player, target.unit); break;
    case Action::incite_city:
    case Action::incite_city_escape:
      prospect.price = incite_price(game, player, game.tile(target.tile).city);
      break;
    case Action::upgrade_unit: prospect.price = upgrade_price(game, actor); break;
    default: return;
  }
  prospect.obstacle = unless(*prospect.price <= game.data(player).gold, "you cannot afford it");
}

Target settled(const Game& game, UnitId actor, Target target) {
  if (target.unit) {
    target.tile = game.unit(target.unit).tile;
  } else if (!target.tile) {
    target.tile = game.unit(actor).tile;
  }
  return target;
}

}  // namespace

Prospect prospect_of(const Game& game, UnitId actor, ActionId action, const Target& target) {
  const std::optional<Action> kind = game.rules().actions[action].acts_as;
  if (!kind) {
    return {"the game does not have that action"};
  }
  if (!may_do(game, actor, *kind)) {
    return {"this kind of unit cannot do that"};
  }
  if (target.unit && (target.unit == actor || !sees(game, game.unit(actor).owner, target.unit))) {
    return {"you see no such unit"};
  }
  const Target aim = settled(game, actor, target);
  const auto rank = [](const Prospect& each) { return each ? 2 - int{each.attempt.futile} : 0; };
  std::optional<Prospect> best;
  for (const ActionId variant : game.tables().variants[*kind]) {
    if (variant == action || action == id_of(*kind)) {
      const Prospect tried = examine_with_blocks(game, actor, variant, aim);
      best = !best || rank(tried) > rank(*best) ? tried : *best;
    }
  }
  if (best && *best) {
    add_price(game, actor, *best);
  }
  return best.value_or(Prospect{"the rules never allow it"});
}

PlayerId target_player(const Game& game, ActionId action, const Target& target) {
  const Tile& tile = game.tile(target.tile);
  switch (game.rules().actions[action].target) {
    case ActionTarget::unit: return target.unit ? game.unit(target.unit).owner : PlayerId();
    case ActionTarget::stack:
      return tile.units.empty() ? PlayerId() : game.unit(tile.units.front()).owner;
    case ActionTarget::city: return tile.city ? game.city(tile.city).owner : PlayerId();
    case ActionTarget::tile: return tile.city ? game.city(tile.city).owner : tile.owner;
    case ActionTarget::self: return {};
  }
  return {};
}

std::string explain(const Game& game, UnitId actor, const Prospect& refused) {
  const auto& [action, target, futile] = refused.attempt;
  if (refused.price) {
    return fmt::format("it costs {} gold, and you have {}", *refused.price,
                       game.data(game.unit(actor).owner).gold);
  }
  if (refused.obstacle != not_enabled || !sees(game, game.unit(actor).owner, target.tile)) {
    return std::string(*refused.obstacle);
  }
  // What the actor lacks for the enabler that comes nearest to holding.
  const Context context = actor_context(game, actor, target_player(game, action, target));
  std::optional<std::vector<const Condition*>> fewest;
  for (const EnablerId id : game.tables().enablers[action]) {
    std::vector<const Condition*> unmet = conjuncts(game.rules().enablers[id].actor);
    for (const Condition* part : conjuncts(game.rules().actions[action].amendments)) {
      unmet.push_back(part);
    }
    std::erase_if(unmet, [&](const Condition* part) { return holds(game.world, *part, context); });
    if (!fewest || unmet.size() < fewest->size()) {
      fewest = std::move(unmet);
    }
  }
  if (!fewest || fewest->empty()) {
    return std::string(not_enabled);
  }
  const Literal first = as_literal(*fewest->front());
  if (first.atom != nullptr && first.requirement().kind == RequirementKind::min_move_frags) {
    return "it has too few moves left";
  }
  return "it needs " + describe(game.rules(), *fewest->front());
}

}  // namespace civrules::game
