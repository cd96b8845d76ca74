// The operator's Give, which makes a requirement hold or not.

#include <algorithm>

#include "engine/discoveries/discovery_turn.hpp"
#include "game/city/buildings.hpp"
#include "game/city/workers.hpp"
#include "game/command/handlers.hpp"
#include "game/command/subject.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/player/government.hpp"
#include "game/player/research.hpp"
#include "rules/wording.hpp"

namespace civrules::game {
namespace {

using Kind = RequirementKind;

/// Leaves room for the step past a threshold, and for what rules add to a variable later.
constexpr std::int64_t largest_threshold = 1'000'000'000'000'000'000;

/// Checks that the context has the player, city or tile that things of this kind belong to.
std::optional<Obstacle> holder_obstacle(Kind kind, const Context& context) {
  switch (kind) {
    case Kind::variable: return {};
    case Kind::tech:
    case Kind::government:
    case Kind::achievement:
      return unless(static_cast<bool>(context.player), obstacle::needs_player);
    case Kind::extra: return unless(static_cast<bool>(context.tile), obstacle::needs_tile);
    case Kind::building:
    case Kind::discovery:
    case Kind::knowledge:
    case Kind::group_skill:
    case Kind::group_activity:
    case Kind::group_property: return unless(static_cast<bool>(context.city), obstacle::needs_city);
    default: return obstacle::not_givable;
  }
}

/// The value nearest to the threshold that passes.
std::int64_t passing_value(const Requirement& test) {
  switch (test.comparison) {
    case Comparison::not_equal:
    case Comparison::greater: return test.threshold + 1;
    case Comparison::less: return test.threshold - 1;
    default: return test.threshold;
  }
}

void give_variable(Game& game, const Give& order, const Context& context) {
  const VariableHolder holder{context.player, order.subject.city};
  game.world.set_variable(holder, order.what.as<RuleVariableId>(),
                          {order.present ? passing_value(order.what) : 0});
}

void give_knowledge(Game& game, CityId city, const Give& order) {
  const auto knowledge = order.what.as<CityKnowledgeId>();
  set_knowledge(game.world, city, knowledge, order.present);
  CityDiscoveryState group = game.city(city).group;
  if (std::optional<CityDiscoveryState::KnowledgeLevel>& level = group.knowledges[knowledge];
      level && order.what.threshold > 0) {
    level->value = static_cast<int>(passing_value(order.what));
    level->limit = std::max(level->limit, level->value);
    game.world.set_group(city, std::move(group));
  }
}

void give_government(Game& game, PlayerId player, const Give& order) {
  const auto government = order.what.as<GovernmentId>();
  if (order.present || game.player(player).government == government) {
    game.world.set_government(player, order.present ? government : game.rules().start.government);
    limit_rates(game, player);
  }
}

void give_to_city(Game& game, CityId city, const Give& order) {
  const Requirement& what = order.what;
  if (what.kind == Kind::building && order.present) {
    add_building(game, city, what.as<BuildingId>());
  } else if (what.kind == Kind::building) {
    game.world.set_building(city, what.as<BuildingId>(), false);
  } else if (what.kind == Kind::discovery) {
    set_discovery(game.world, city, what.as<DiscoveryId>(), order.present);
  } else if (what.kind == Kind::knowledge) {
    give_knowledge(game, city, order);
  } else {
    set_trait(game.world, city, what.as<CityTraitId>(), order.present);
  }
  refresh_city(game, city);
}

}  // namespace

bool is_defined(const Ruleset& rules, RequirementKind kind, int value) {
  return value >= 0 && value < std::ssize(value_names(rules, info_of(kind).value));
}

std::optional<Refusal> check(const Game& game, const Give& order) {
  if (std::optional<Refusal> refused = check_subject(game, order.subject)) {
    return refused;
  }
  const Context context = context_of(game, order.subject);
  const Requirement& what = order.what;
  if (const std::optional<Obstacle> obstacle = holder_obstacle(what.kind, context)) {
    return refuse(refusal::cannot_give, *obstacle);
  }
  if (!is_defined(game.rules(), what.kind, what.value) ||
      (what.kind == Kind::tech && what.as<TechId>() == tech_none)) {
    return refuse(refusal::no_such_thing);
  }
  if (what.threshold < -largest_threshold || what.threshold > largest_threshold) {
    return refuse(refusal::bad_value_to_give, largest_threshold);
  }
  if (what.kind == Kind::knowledge && order.present && passing_value(what) > max_amount) {
    return refuse(refusal::bad_knowledge_to_give, max_amount / knowledge_unit);
  }
  return require(what.kind != Kind::building || !order.present ||
                     !stands_elsewhere(game, context.city, what.as<BuildingId>()),
                 refusal::wonder_stands_elsewhere);
}

void apply(Game& game, const Give& order) {
  const Context context = context_of(game, order.subject);
  const Requirement& what = order.what;
  switch (what.kind) {
    case Kind::variable: give_variable(game, order, context); break;
    case Kind::tech: set_tech(game, context.player, what.as<TechId>(), order.present); break;
    case Kind::government: give_government(game, context.player, order); break;
    case Kind::achievement:
      game.world.set_achievement(context.player, what.as<AchievementId>(), order.present);
      break;
    case Kind::extra:
      if (order.present) {
        add_extra(game, context.tile, what.as<ExtraId>());
      } else {
        remove_extra(game, context.tile, what.as<ExtraId>());
      }
      break;
    default: give_to_city(game, context.city, order); break;
  }
}

}  // namespace civrules::game
