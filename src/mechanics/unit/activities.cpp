#include "mechanics/unit/activities.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/copy_of.hpp"
#include "mechanics/map/tile_changes.hpp"
#include "mechanics/unit/combat.hpp"
#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/upgrade.hpp"
#include "mechanics/unit/veteran_level.hpp"

namespace civrules {
namespace {

constexpr int points_per_turn = 10;

/// The extras that an activity can build or remove.
ExtraSet extras_for(const RulesetTables& tables, Activity activity) {
  switch (activity) {
    case Activity::irrigate: return tables.caused_by[ExtraCause::irrigation];
    case Activity::mine: return tables.caused_by[ExtraCause::mine];
    case Activity::road: return tables.caused_by[ExtraCause::road];
    case Activity::base: return tables.caused_by[ExtraCause::base];
    case Activity::pollution: return tables.removed_by[ExtraRemovalCause::clean_pollution];
    case Activity::fallout: return tables.removed_by[ExtraRemovalCause::clean_fallout];
    case Activity::pillage: return tables.removed_by[ExtraRemovalCause::pillage];
    default: return {};
  }
}

/// The turns that the activity takes on the terrain, or 0 if the terrain does not allow it.
int terrain_time(const Terrain& terrain, Activity activity) {
  const auto allows = [&](TerrainAlteration what) { return terrain.alterations.contains(what); };
  switch (activity) {
    case Activity::irrigate:
      return allows(TerrainAlteration::irrigate) ? terrain.irrigation_time : 0;
    case Activity::mine: return allows(TerrainAlteration::mine) ? terrain.mining_time : 0;
    case Activity::road: return terrain.road_time;
    case Activity::base: return terrain.base_time;
    case Activity::pollution: return terrain.clean_pollution_time;
    case Activity::fallout: return terrain.clean_fallout_time;
    case Activity::pillage: return terrain.pillage_time;
    case Activity::cultivate: return terrain.cultivate.time;
    case Activity::plant: return terrain.plant.time;
    case Activity::transform: return terrain.transform.time;
    default: return 0;
  }
}

/// Whether the rules let this unit do this kind of thing here: by flags and effects in 3.0, and by
/// enablers after it.
bool is_enabled(const FogObserver& observer, Activity activity, const Context& actor) {
  const GameFacts& game = observer.game();
  if (const ActionId action = game.tables().activity_actions[activity]) {
    return observer.enables(action, actor,
                            {.player = actor.other_player,
                             .other_player = actor.player,
                             .city = actor.city,
                             .tile = actor.tile,
                             .extra = actor.extra},
                            FogAssumption::best);
  }
  const bool works = game.world.type_of(actor.unit).flags.contains(UnitFlag::settlers);
  const auto allows = [&](EffectType type) {
    return observer.effect(type, actor, FogAssumption::best) > 0;
  };
  switch (activity) {
    case Activity::irrigate: return works && allows(EffectType::irrig_possible);
    case Activity::mine: return works && allows(EffectType::mining_possible);
    case Activity::cultivate: return works && allows(EffectType::irrig_tf_possible);
    case Activity::plant: return works && allows(EffectType::mining_tf_possible);
    case Activity::transform: return allows(EffectType::transform_possible);
    case Activity::pollution:
    case Activity::fallout: return works;
    case Activity::pillage:
      return game.world.class_of(actor.unit).flags.contains(UnitClassFlag::can_pillage);
    case Activity::fortifying:
      return can_fortify(game.rules(), actor.unit_type) &&
             (actor.city ||
              !game.world.terrain(actor.tile).flags.contains(TerrainFlag::no_fortify));
    default: return true;
  }
}

bool is_anyone_else(const FogObserver& observer, const Context& context, auto&& is_doing) {
  const GameFacts& game = observer.game();
  return observer.any_unit(context.tile, [&](UnitId other) {
    return other != context.unit && is_doing(task_of(game, other));
  });
}

std::optional<Obstacle> build_extra_obstacle(const FogObserver& observer, const Context& context) {
  const GameFacts& game = observer.game();
  const Extra& extra = game.rules().extras[context.extra];
  if (game.world.has_extra(context.tile, context.extra)) {
    return obstacle::tile_has_it;
  }
  if (!extra.buildable || !suits_builder(observer, context.extra, context)) {
    return obstacle::requirements_unmet;
  }
  if (observer.sees(context.tile) && game.extra_being_placed(context.tile)) {
    return obstacle::conflicting_work;
  }
  const auto clashes = [&](UnitTask other) {
    return builds_extra(other.activity) && extra.conflicts.contains(other.extra);
  };
  return unless(!is_anyone_else(observer, context, clashes), obstacle::conflicting_work);
}

/// Whether another extra on the tile requires this one.
bool is_depended_on(const GameFacts& game, TileId tile, ExtraId extra) {
  return std::ranges::any_of(game.world.ground(tile).extras, [&](ExtraId other) {
    return std::ranges::any_of(literals(game.rules().extras[other].reqs),
                               [&](const ConditionLiteral& each) {
                                 const Requirement& needs = each.requirement();
                                 return each.present && needs.kind == RequirementKind::extra &&
                                        needs.range <= Range::tile && needs.as<ExtraId>() == extra;
                               });
  });
}

std::optional<Obstacle> remove_extra_obstacle(const FogObserver& observer, const Context& context,
                                              UnitTask task) {
  const GameFacts& game = observer.game();
  if (!game.world.has_extra(context.tile, task.extra)) {
    return obstacle::nothing_to_remove;
  }
  if (is_granted_to_centre(observer, task.extra, context.tile) ||
      !observer.allows(game.rules().extras[task.extra].removal_reqs, context)) {
    return obstacle::not_removable;
  }
  return unless(
      task.activity != Activity::pillage ||
          (!is_depended_on(game, context.tile, task.extra) &&
           !is_anyone_else(observer, context, [&](UnitTask other) { return other == task; })),
      obstacle::pillage_other_first);
}

std::optional<Obstacle> terrain_work_obstacle(const FogObserver& observer, const Context& context,
                                              UnitTask task) {
  const GameFacts& game = observer.game();
  const Terrain& terrain = game.world.terrain(context.tile);
  if (!builds_extra(task.activity) && !removes_extra(task.activity)) {
    const TerrainId result = terrain_after(terrain, task.activity);
    if (!result || result == game.world.ground(context.tile).terrain) {
      return obstacle::terrain_cannot_change;
    }
    return unless(is_change_allowed(observer, context.tile, result), obstacle::surroundings_forbid);
  }
  if (terrain_time(terrain, task.activity) == 0) {
    return obstacle::terrain_forbids;
  }
  if (!extras_for(game.tables(), task.activity).contains(task.extra)) {
    return builds_extra(task.activity) ? obstacle::nothing_to_build : obstacle::nothing_to_remove;
  }
  return builds_extra(task.activity) ? build_extra_obstacle(observer, context)
                                     : remove_extra_obstacle(observer, context, task);
}

/// Sorts extras into the order in which they are pillaged: irrigation, mines, bases, roads, and
/// the rest. Within each group, the one that was defined last comes first.
std::vector<ExtraId> in_pillage_order(const GameFacts& game, const ExtraSet& extras) {
  constexpr std::array causes{ExtraCause::irrigation, ExtraCause::mine, ExtraCause::base,
                              ExtraCause::road};
  std::vector<ExtraId> order = copy_of(extras);
  std::ranges::sort(order, {}, [&](ExtraId id) {
    const auto is_its = [&](ExtraCause each) {
      return game.rules().extras[id].causes.contains(each);
    };
    return std::pair(std::ranges::find_if(causes, is_its) - causes.begin(), -id.value());
  });
  return order;
}

UnitTask with_fitting_extra(const FogObserver& observer, UnitId unit, TileId tile,
                            Activity activity) {
  const GameFacts& game = observer.game();
  const ExtraSet extras = extras_for(game.tables(), activity);
  // If no extra is possible, the first that would change the tile gives the most useful refusal.
  UnitTask fallback{activity};
  for (const ExtraId extra :
       activity == Activity::pillage ? in_pillage_order(game, extras) : copy_of(extras)) {
    if (!task_obstacle(observer, unit, tile, {activity, extra})) {
      return {activity, extra};
    }
    if (!fallback.extra && game.world.has_extra(tile, extra) != builds_extra(activity)) {
      fallback.extra = extra;
    }
  }
  return fallback;
}

}  // namespace

bool builds_extra(Activity activity) {
  return activity == Activity::irrigate || activity == Activity::mine ||
         activity == Activity::road || activity == Activity::base;
}

bool removes_extra(Activity activity) {
  return activity == Activity::pollution || activity == Activity::fallout ||
         activity == Activity::pillage;
}

bool is_terrain_work(Activity activity) {
  return builds_extra(activity) || removes_extra(activity) || activity == Activity::cultivate ||
         activity == Activity::plant || activity == Activity::transform;
}

UnitTask task_of(const GameFacts& game, UnitId unit) {
  return {game.unit(unit).activity, game.activity_target(unit)};
}

TerrainId terrain_after(const Terrain& terrain, Activity activity) {
  switch (activity) {
    case Activity::cultivate: return terrain.cultivate.result;
    case Activity::plant: return terrain.plant.result;
    case Activity::transform: return terrain.transform.result;
    default: return {};
  }
}

std::optional<Obstacle> task_obstacle(const FogObserver& observer, UnitId unit, TileId tile,
                                      UnitTask task) {
  const GameFacts& game = observer.game();
  Context context = game.world.context(game.unit(unit).owner, tile, game.unit(unit).type);
  context.unit = unit;
  context.other_player = game.tile(tile).owner;
  context.extra = task.extra;
  const UnitType& type = game.world.type_of(unit);
  std::optional<Obstacle> obstacle;
  switch (task.activity) {
    case Activity::idle: return {};
    case Activity::sentry:
      return unless(game.unit(unit).transport || can_survive_at(observer, unit, tile),
                    obstacle::cannot_stay_long);
    case Activity::fortifying: break;
    case Activity::convert:
      obstacle =
          type.convert_to ? refit_obstacle(game, unit, type.convert_to) : obstacle::no_other_form;
      break;
    default:
      obstacle = is_terrain_work(task.activity) ? terrain_work_obstacle(observer, context, task)
                                                : obstacle::not_an_activity_to_start;
      break;
  }
  if (obstacle || is_enabled(observer, task.activity, context)) {
    return obstacle;
  }
  return task.activity == Activity::irrigate && type.flags.contains(UnitFlag::settlers)
             ? obstacle::cannot_irrigate
             : obstacle::work_not_enabled;
}

UnitTask resolve_task(const FogObserver& observer, UnitId unit, TileId tile, UnitTask task) {
  const GameFacts& game = observer.game();
  const Terrain& terrain = game.world.terrain(tile);
  const auto stands_for = [&](Activity loose, const TerrainChange& change) {
    return task.activity == loose && !task.extra && terrain_time(terrain, loose) == 0 &&
           change.result;
  };
  if (task.activity == Activity::fortified) {
    return {Activity::fortifying};
  }
  if (stands_for(Activity::irrigate, terrain.cultivate)) {
    return {Activity::cultivate};
  }
  if (stands_for(Activity::mine, terrain.plant)) {
    return {Activity::plant};
  }
  if (task.activity == Activity::clean) {
    const UnitTask first = resolve_task(observer, unit, tile, {Activity::pollution, task.extra});
    return task_obstacle(observer, unit, tile, first)
               ? resolve_task(observer, unit, tile, {Activity::fallout, task.extra})
               : first;
  }
  const bool may_choose = builds_extra(task.activity) ||
                          (removes_extra(task.activity) && (task.activity != Activity::pillage ||
                                                            game.rules().combat.pillage_select));
  return task.extra && may_choose ? task : with_fitting_extra(observer, unit, tile, task.activity);
}

std::vector<UnitTask> terrain_tasks(const GameFacts& game) {
  std::vector<UnitTask> tasks{{Activity::cultivate}, {Activity::plant}, {Activity::transform}};
  for (const Activity activity : values_of<Activity>()) {
    for (const ExtraId extra : extras_for(game.tables(), activity)) {
      if (removes_extra(activity) || game.rules().extras[extra].buildable) {
        tasks.push_back({activity, extra});
      }
    }
  }
  return tasks;
}

UnitTask task_of_action(const FogObserver& observer, UnitId unit, const ActionType& action) {
  const TileId tile = observer.game().unit(unit).tile;
  UnitTask task;
  for (const Activity activity : action.activities) {
    // resolve_task() may turn irrigating into cultivating, which is another action.
    task = {activity, resolve_task(observer, unit, tile, {activity}).extra};
    if (!task_obstacle(observer, unit, tile, task)) {
      break;
    }
  }
  return task;
}

int points_needed(const GameFacts& game, UnitId unit, TileId tile, UnitTask task) {
  if (task.activity == Activity::convert) {
    return points_per_turn * game.world.type_of(unit).convert_time;
  }
  if (!is_terrain_work(task.activity)) {
    return task.activity == Activity::fortifying ? 1 : 0;
  }
  int time = terrain_time(game.world.terrain(tile), task.activity);
  if (task.extra) {
    const Extra& extra = game.rules().extras[task.extra];
    const bool builds = builds_extra(task.activity);
    const int own = builds ? extra.build_time : extra.removal_time;
    time = own != 0 ? own : time * (builds ? extra.build_time_factor : extra.removal_time_factor);
  }
  const int replaced = game.effect(EffectType::activity_time,
                                   {.tile = tile, .extra = task.extra, .activity = task.activity});
  return points_per_turn * (replaced > 0 ? replaced : time);
}

int work_rate(const GameFacts& game, UnitId unit) {
  return std::max(1, veteran_level(game, unit).power_pct * game.world.type_of(unit).move_rate / 10);
}

}  // namespace civrules
