#pragma once

#include <vector>

#include "mechanics/fog/observer.hpp"
#include "mechanics/unit/task.hpp"
#include "messages/obstacles.hpp"

// Which activities a unit can do, and how long they take: work on the terrain, fortifying, sentry
// and converting.

namespace civrules {

bool builds_extra(Activity activity);
bool removes_extra(Activity activity);
/// Whether the activity builds or removes an extra, or changes the terrain.
bool is_terrain_work(Activity activity);
/// The terrain that the activity turns this one into, or nothing if it makes no such change.
TerrainId terrain_after(const Terrain& terrain, Activity activity);
/// All the terrain work that the ruleset has, once for each extra that it applies to.
std::vector<UnitTask> terrain_tasks(const GameFacts& game);

/// What the unit is doing now.
UnitTask task_of(const GameFacts& game, UnitId unit);
/// What would keep the unit from the task if it stood on the tile, which the observer must see.
std::optional<Obstacle> task_obstacle(const FogObserver& observer, UnitId unit, TileId tile,
                                      UnitTask task);
/// Completes an order for the tile. It picks an extra if none is named, and reads "irrigate" or
/// "mine" as a change of terrain where only that is possible. The result may still have an
/// obstacle.
UnitTask resolve_task(const FogObserver& observer, UnitId unit, TileId tile, UnitTask task);

/// What an action with the result `activity` starts where the unit stands. It may have an obstacle.
UnitTask task_of_action(const FogObserver& observer, UnitId unit, const ActionType& action);
/// The work points that the task takes in all.
int points_needed(const GameFacts& game, UnitId unit, TileId tile, UnitTask task);
/// The work points that the unit adds each turn.
int work_rate(const GameFacts& game, UnitId unit);

}  // namespace civrules
