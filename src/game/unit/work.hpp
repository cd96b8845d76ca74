#pragma once

#include <vector>

#include "game/observer.hpp"
#include "game/refusal.hpp"

// Activities: work on the land, fortifying, sentry and converting.

namespace civrules::game {

bool is_terrain_work(Activity activity);
Task task_of(const Game& game, UnitId unit);
/// What keeps the unit from the task, if it stood on that tile, which the observer sees.
Obstacle task_obstacle(const Observer& observer, UnitId unit, TileId tile, Task task);
/// The task that a loose order means there: see SetActivity. It may still be impossible.
Task resolve_task(const Observer& observer, UnitId unit, TileId tile, Task task);
/// All the terrain work that is conceivable in the ruleset, each with its extra.
std::vector<Task> terrain_tasks(const Game& game);
/// The terrain that the work leaves, or nothing if it is not of that kind.
TerrainId terrain_after(const Terrain& terrain, Activity activity);
/// The points that the task takes, and those that the unit adds in a turn.
int points_needed(const Game& game, UnitId unit, TileId tile, Task task);
int work_rate(const Game& game, UnitId unit);

void set_task(Game& game, UnitId unit, Task task);
/// Makes it idle, with no way back to the points that it had.
void abandon_task(Game& game, UnitId unit);
/// The start of a turn for a unit: progress, new moves, and finished work.
void start_unit_turn(Game& game, UnitId unit);

}  // namespace civrules::game
