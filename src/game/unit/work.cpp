#include "game/unit/work.hpp"

#include "game/map/terrain_changes.hpp"
#include "game/player/diplomacy.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/maintenance.hpp"
#include "mechanics/unit/activities.hpp"
#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/veteran_level.hpp"

namespace civrules::game {
namespace {

void finish_terrain_work(Game& game, UnitId unit) {
  const TileId tile = game.unit(unit).tile;
  const UnitTask task = task_of(game, unit);
  std::vector<UnitId> crew = game.tile(tile).units;
  std::erase_if(crew, [&](UnitId each) { return task_of(game, each) != task; });
  int points = 0;
  for (const UnitId each : crew) {
    points += game.data(each).activity_points;
  }
  if (points < points_needed(game, unit, tile, task)) {
    return;
  }
  for (const UnitId each : crew) {
    abandon_task(game, each);
  }
  if (const ActionId action = game.tables().activity_actions[task.activity];
      action && task.activity == Activity::pillage) {
    give_grievances(game, EffectType::casus_belli_complete, game.unit(unit).owner,
                    game.tile(tile).owner, tile, action, game.unit(unit).type);
  }
  if (builds_extra(task.activity)) {
    add_extra(game, tile, task.extra, game.unit(unit).owner);
  } else if (removes_extra(task.activity)) {
    remove_extra(game, tile, task.extra);
  } else {
    change_terrain(game, tile, terrain_after(game.world.terrain(tile), task.activity));
  }
}

void make_progress(Game& game, UnitId unit) {
  // A unit that never has moves can still fortify.
  if (game.unit(unit).moves == 0 && game.world.type_of(unit).move_rate > 0) {
    return;
  }
  game.data(unit).activity_points += work_rate(game, unit);
  const int chance = veteran_level(game, unit).work_raise_chance *
                     (100 + game.effect(EffectType::veteran_work, unit)) / 100;
  if (is_terrain_work(game.unit(unit).activity) &&
      game.world.type_of(unit).flags.contains(UnitFlag::settlers) &&
      game.state.random.units.chance(chance)) {
    promote(game, unit);
  }
}

}  // namespace

void set_task(Game& game, UnitId unit, UnitTask task) {
  const UnitTask present = task_of(game, unit);
  UnitData& data = game.data(unit);
  if (data.activity_points > 0 || present.activity == Activity::fortified) {
    data.interrupted = present;
    data.interrupted_points = data.activity_points;
  }
  if (task.activity == Activity::fortifying && data.interrupted.activity == Activity::fortified) {
    task = data.interrupted;
  }
  game.world.details(unit).activity = task.activity;
  data.activity_target = task.extra;
  data.activity_points = task == data.interrupted ? data.interrupted_points : 0;
}

void abandon_task(Game& game, UnitId unit) {
  UnitData& data = game.data(unit);
  game.world.details(unit).activity = Activity::idle;
  data.activity_target = {};
  data.activity_points = 0;
  data.interrupted = {};
  data.interrupted_points = 0;
}

void start_unit_turn(Game& game, UnitId unit) {
  const UnitTask task = task_of(game, unit);
  const TileId tile = game.unit(unit).tile;
  const bool is_busy = is_terrain_work(task.activity) || task.activity == Activity::fortifying ||
                       task.activity == Activity::convert;
  if (is_busy) {
    make_progress(game, unit);
  }
  game.world.details(unit).moves = move_rate(game, unit);
  UnitData& data = game.data(unit);
  data.paradropped = false;
  data.interrupted = {};
  data.interrupted_points = 0;
  if (!is_busy) {
    return;
  }
  if (task_obstacle(game, unit, tile, task)) {
    abandon_task(game, unit);
  } else if (is_terrain_work(task.activity)) {
    finish_terrain_work(game, unit);
  } else if (data.activity_points >= points_needed(game, unit, tile, task)) {
    abandon_task(game, unit);
    if (task.activity == Activity::convert) {
      change_unit_type(game, unit, game.world.type_of(unit).convert_to, 0);
    } else {
      game.world.details(unit).activity = Activity::fortified;
    }
  }
}

}  // namespace civrules::game
