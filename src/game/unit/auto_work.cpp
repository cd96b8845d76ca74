#include "game/unit/auto_work.hpp"

#include <algorithm>
#include <map>

#include "engine/conditions/evaluate.hpp"
#include "engine/map/native_tiles.hpp"
#include "game/city/workers.hpp"
#include "game/map/vision.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/path.hpp"
#include "game/unit/work.hpp"
#include "mechanics/city/tile_output.hpp"
#include "mechanics/unit/activities.hpp"

namespace civrules::game {
namespace {

/// How far a worker looks for something to do.
constexpr int search_turns = 10;
constexpr int search_tiles = 100;
/// A worker stops searching after this many tiles if it has found a task on a tile that a city
/// works.
constexpr int nearby_tiles = 24;
/// A worker that finds nothing goes on sentry, and searches again at this interval.
constexpr int resting_turns = 6;

constexpr OutputAmounts output_worth{{5, 4, 3, 2, 1, 2}};
constexpr int usual_greatest_gain = 8;
constexpr int cleaning_worth = 10;
/// A road has some worth even where it adds no output. A terrain change must gain more than the
/// penalty.
constexpr int road_worth = 1;
constexpr int terrain_change_penalty = 2;

/// Chooses work for one player's workers. It learns what a task is worth by trying it on the tile,
/// once for each kind of ground.
class AutoWorkPlanner {
 public:
  AutoWorkPlanner(Game& game, PlayerId player)
      : game_(game), player_(player), tasks_(terrain_tasks(game)) {
    std::erase_if(tasks_, [&](UnitTask task) {
      return task.activity == Activity::pillage || task.activity == Activity::base ||
             (task.extra && !is_cleaning(task) &&
              !may_hold(game.world, game.rules().extras[task.extra].reqs, {.player = player}));
    });
    for (const UnitTask task : tasks_) {
      if (task.extra && is_cleaning(task)) {
        pollution_extras_.insert(task.extra);
      }
    }
    for (const UnitId unit : game.player(player).units) {
      const UnitData& data = game.data(unit);
      if (is_terrain_work(game.unit(unit).activity)) {
        taken_.push_back(game.unit(unit).tile);
      } else if (data.order == StandingOrder::work && !data.path.empty()) {
        taken_.push_back(data.path.front());
      }
    }
  }

  /// Gives the worker a path and a plan. False if nothing is worth doing.
  bool assign(UnitId worker) {
    PathRequest request = path_request_for(game_, worker);
    request.max_turns = search_turns;
    PathSearch search(game_, request);
    Choice best;
    int visited = 0;
    for (TileId tile = search.next(); tile && visited++ < search_tiles; tile = search.next()) {
      if ((is_in_a_radius(tile) || is_own_and_polluted(tile)) && !search.is_hostile(tile) &&
          sees(game_, player_, tile)) {
        consider(worker, tile, search.turns(tile) + (tile == request.start ? 0 : 1), best);
      }
      if (visited >= nearby_tiles && best.tile && game_.tile(best.tile).worked_by) {
        break;
      }
    }
    if (best.tile) {
      set_path(game_, worker, search.steps_to(best.tile));
      game_.data(worker).plan = best.task;
      taken_.push_back(best.tile);
    }
    return static_cast<bool>(best.tile);
  }

 private:
  /// The tasks possible on one kind of ground. Gains and worth are computed on first use.
  struct GroundOptions {
    struct TaskOption {
      UnitTask task;
      int points = 0;
      std::optional<int> gain;
    };
    std::vector<TaskOption> tasks;
    std::optional<int> worth;
  };
  struct Choice {
    TileId tile;
    UnitTask task;
    int merit = 0;
  };

  static bool is_cleaning(UnitTask task) {
    return task.activity == Activity::pollution || task.activity == Activity::fallout;
  }

  /// Whether one of the player's cities works the tile, or claims it and could.
  bool is_in_a_radius(TileId tile) const {
    if (const CityId worker = game_.tile(tile).worked_by) {
      return game_.city(worker).owner == player_;
    }
    const TileId source = game_.state.claims[tile];
    const CityId city = source ? game_.tile(source).city : CityId();
    return city && game_.city(city).owner == player_ &&
           game_.grid().squared_distance(source, tile) <= game_.city(city).radius_sq;
  }

  /// Pollution affects the climate, so it is worth cleaning even outside a city's radius.
  bool is_own_and_polluted(TileId tile) const {
    return game_.tile(tile).owner == player_ &&
           game_.world.ground(tile).extras.intersects(pollution_extras_);
  }

  int worth_of(TileId tile) const {
    return weigh(TileOutputCalculator(game_, player_)(tile), output_worth);
  }

  /// What the tile would be worth with these extras turned on or off. It is put back as it was.
  int worth_with_toggled(TileId tile, const ExtraSet& extras) {
    const auto toggle = [&] {
      for (const ExtraId extra : extras) {
        game_.world.set_extra(tile, extra, !game_.world.has_extra(tile, extra));
      }
    };
    toggle();
    const int worth = worth_of(tile);
    toggle();
    return worth;
  }

  int gain_from_new_terrain(TileId tile, Activity activity, int before) {
    const TerrainWithExtras& ground = game_.world.ground(tile);
    const TerrainId present = ground.terrain;
    const TerrainId result = terrain_after(game_.world.terrain(tile), activity);
    // These would be lost, and then be built again.
    const ExtraSet improvements = game_.tables().caused_by[ExtraCause::irrigation] |
                                  game_.tables().caused_by[ExtraCause::mine];
    if (!result || ground.extras.intersects(improvements) ||
        game_.rules().terrains[result].is_water() != game_.world.terrain(tile).is_water()) {
      return 0;
    }
    game_.world.set_terrain(tile, result);
    const int after = worth_of(tile);
    game_.world.set_terrain(tile, present);
    return after - before - terrain_change_penalty;
  }

  int gain_of(TileId tile, UnitTask task, int before) {
    if (!task.extra) {
      return gain_from_new_terrain(tile, task.activity, before);
    }
    const Extra& extra = game_.rules().extras[task.extra];
    const ExtraSet present = game_.world.ground(tile).extras;
    const ExtraSet replaced = present & extra.conflicts;
    if (extra.resource || replaced.contains(game_.tile(tile).resource)) {
      return 0;
    }
    const int gain = worth_with_toggled(tile, replaced | ExtraSet{task.extra}) - before;
    return gain + (is_cleaning(task) ? cleaning_worth : 0) +
           (extra.road && replaced.empty() ? road_worth : 0);
  }

  GroundOptions& options_for(UnitId worker, TileId tile) {
    const auto [entry, is_new] = options_by_ground_.try_emplace(game_.tile(tile).ground);
    if (is_new) {
      for (const UnitTask task : tasks_) {
        const bool is_moot =
            task.extra && game_.world.has_extra(tile, task.extra) != is_cleaning(task);
        if (const int points = is_moot ? 0 : points_needed(game_, worker, tile, task); points > 0) {
          entry->second.tasks.push_back({task, points});
        }
      }
    }
    return entry->second;
  }

  bool is_free_and_safe(UnitId worker, TileId tile) const {
    return std::ranges::count(taken_, tile) == 0 &&
           can_exist_at(game_.world, game_.unit(worker).type, tile) &&
           (game_.tile(tile).city || !is_contested(FogObserver(game_, player_), player_, tile));
  }

  void consider(UnitId worker, TileId tile, int travel_turns, Choice& best) {
    const int rate = work_rate(game_, worker);
    const int use = game_.tile(tile).worked_by || is_own_and_polluted(tile) ? 3 : 1;
    GroundOptions& options = options_for(worker, tile);
    for (auto& [task, points, gain] : options.tasks) {
      const int turns = travel_turns + (points + rate - 1) / rate + 1;
      const auto merit = [&](int worth) { return 1000 * use * worth / turns; };
      // Trying a task is costly, so skip one that could win only with a record gain.
      if (!gain && (is_cleaning(task) || merit(greatest_gain_) > best.merit)) {
        options.worth = options.worth ? *options.worth : worth_of(tile);
        gain = gain_of(tile, task, *options.worth);
        greatest_gain_ = std::max(greatest_gain_, *gain);
      }
      if (gain && merit(*gain) > best.merit && !task_obstacle(game_, worker, tile, task) &&
          is_free_and_safe(worker, tile)) {
        best = {tile, task, merit(*gain)};
      }
    }
  }

  Game& game_;
  PlayerId player_;
  std::vector<UnitTask> tasks_;
  ExtraSet pollution_extras_;
  std::vector<TileId> taken_;
  std::map<TerrainWithExtrasId, GroundOptions> options_by_ground_;
  int greatest_gain_ = usual_greatest_gain;
};

/// Walks on, and starts the planned work on arrival. False if it needs a new plan.
bool pursue_plan(Game& game, UnitId worker) {
  if (game.data(worker).plan == UnitTask()) {
    return false;
  }
  const bool unhindered = walk_path(game, worker);
  if (!game.world.has(worker) || (unhindered && !game.data(worker).path.empty())) {
    return true;
  }
  const UnitTask plan = std::exchange(game.data(worker).plan, {});
  game.data(worker).path.clear();
  if (!unhindered || task_obstacle(game, worker, game.unit(worker).tile, plan)) {
    return false;
  }
  set_task(game, worker, plan);
  return true;
}

}  // namespace

void run_automated_workers(Game& game, PlayerId player) {
  std::optional<AutoWorkPlanner> planner;
  for (const UnitId unit : copy_of(game.player(player).units)) {
    const auto is_worker_at = [&](Activity activity) {
      return has_order(game, unit, StandingOrder::work) && game.unit(unit).activity == activity;
    };
    const auto is_free = [&] { return is_worker_at(Activity::idle) && game.unit(unit).moves > 0; };
    if (is_worker_at(Activity::sentry) && (game.turn() + unit.value()) % resting_turns == 0) {
      set_task(game, unit, {});
    }
    if (is_free() && !pursue_plan(game, unit) && is_free()) {
      if (!planner) {
        planner.emplace(game, player);
      }
      if (planner->assign(unit)) {
        pursue_plan(game, unit);
      } else {
        set_task(game, unit, {Activity::sentry});
      }
    }
  }
}

}  // namespace civrules::game
