#include "game/unit/orders.hpp"

#include <algorithm>
#include <limits>

#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/outcome/outcomes.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/unit/planned_steps.hpp"
#include "mechanics/unit/steps.hpp"

namespace civrules::game {
namespace {

/// How often in one turn an order may look for another way.
constexpr int max_detours = 8;
/// A path through unknown tiles may be this many steps longer than the straight line. Each step is
/// allowed `unknown_moves_per_step` moves.
constexpr int unknown_detour_steps = 6;
constexpr int unknown_moves_per_step = 2;
/// A hut is worth as much to an explorer as so many unknown tiles.
constexpr int hut_appeal = 12;

/// Notes the strangers in sight that could bar the unit's next step.
void remember_strangers(Game& game, UnitId unit) {
  constexpr int reach = 2;
  constexpr std::ptrdiff_t most_remembered = 64;
  const PlayerId owner = game.unit(unit).owner;
  const FogObserver observer(game, owner);
  std::vector<TileId>& met = game.data(unit).strangers_met;
  for (const TileId near : game.grid().within(game.unit(unit).tile, reach)) {
    if (observer.sees(near)) {
      std::erase(met, near);
      if (has_stranger(observer, owner, near) || exerts_control(observer, owner, near)) {
        met.push_back(near);
      }
    }
  }
  met.erase(met.begin(), met.end() - std::min(std::ssize(met), most_remembered));
}

void follow_go_to(Game& game, UnitId unit) {
  for (int detour = 0; detour < max_detours; ++detour) {
    const bool unhindered = walk_path(game, unit);
    if (!has_order(game, unit, StandingOrder::go_to)) {
      return;
    }
    const std::vector<TileId>& path = game.data(unit).path;
    if (path.empty()) {
      cancel_order(game, unit);
    }
    if (unhindered || path.empty()) {
      return;
    }
    remember_strangers(game, unit);
    const std::optional<Path> other =
        route_to(game, unit, path.front(), game.data(unit).strangers_met);
    const std::optional<Obstacle> obstacle = other && !other->steps.empty()
                                                 ? step_obstacle(game, unit, other->steps.front())
                                                 : obstacle::path_lost;
    if (obstacle) {
      cancel_order(game, unit);
      tell_owner(game, news::path_blocked, unit, *obstacle);
      return;
    }
    set_path(game, unit, other->steps);
  }
}

int appeal_of(const Game& game, UnitId unit, TileId tile) {
  const PlayerId owner = game.unit(unit).owner;
  const auto is_unknown = [&](TileId near) { return !knows(game, owner, near); };
  // Only what it is sure to see from there counts, or it would come back for ever.
  const int sight_sq = game.data(unit).sight.main_sq;
  const auto unknown =
      sight_sq >= 2 ? std::ranges::count_if(game.grid().neighbours(tile), is_unknown)
                    : std::ranges::count_if(game.grid().within_squared(tile, sight_sq), is_unknown);
  const TerrainWithExtras* ground = known_ground(game, owner, tile);
  const bool has_hut = game.world.class_of(unit).hut_behavior == HutBehavior::normal &&
                       ground != nullptr && ground->extras.intersects(game.tables().huts);
  return static_cast<int>(unknown) + (has_hut ? hut_appeal : 0);
}

/// The path to the tile that reveals most for its distance, among those within two moves of the
/// nearest that reveals anything.
std::vector<TileId> way_to_unknown(const Game& game, UnitId unit) {
  const int one_move = game.rules().movement.fragments;
  PathRequest explorer = path_request_for(game, unit);
  explorer.strangers_met = game.data(unit).strangers_met;
  PathSearch search(game, explorer);
  TileId best = search.next();
  int best_worth = 0;
  int furthest = std::numeric_limits<int>::max();
  for (TileId tile = search.next(); tile && search.cost(tile) <= furthest; tile = search.next()) {
    const int appeal = search.is_hostile(tile) ? 0 : appeal_of(game, unit, tile);
    if (appeal == 0 ||
        FogObserver(game, explorer.owner).can_exist_at(explorer.type, tile) != Truth::yes) {
      continue;
    }
    furthest = std::min(furthest, search.cost(tile) + 2 * one_move);
    if (const int worth = 1 + 1000 * appeal / (search.cost(tile) + one_move); worth > best_worth) {
      best = tile;
      best_worth = worth;
    }
  }
  return search.steps_to(best);
}

void explore(Game& game, UnitId unit) {
  // A rule could keep putting huts on roads that cost nothing.
  constexpr int max_legs = 100;
  int detours = 0;
  for (int leg = 0; leg < max_legs && detours < 2; ++leg) {
    if (!has_order(game, unit, StandingOrder::explore) || game.unit(unit).moves == 0) {
      return;
    }
    std::vector<TileId>& path = game.data(unit).path;
    if (path.empty() || appeal_of(game, unit, path.front()) == 0) {
      set_path(game, unit, way_to_unknown(game, unit));
    }
    if (path.empty()) {
      cancel_order(game, unit);
      tell_owner(game, news::nothing_to_explore, unit);
    } else if (!walk_path(game, unit) && game.world.has(unit)) {
      game.data(unit).path.clear();
      remember_strangers(game, unit);
      ++detours;
    }
  }
}

}  // namespace

std::optional<Path> route_to(const Game& game, UnitId unit, TileId goal,
                             std::span<const TileId> strangers_met) {
  PathRequest request = path_request_for(game, unit);
  request.strangers_met = strangers_met;
  std::optional<Path> path = find_path(game, request, goal);
  // Limit the search, or an enclosed goal would make it visit every unknown tile.
  const int moves = unknown_moves_per_step *
                    (game.grid().step_distance(request.start, goal) + unknown_detour_steps);
  request.through_unknown = true;
  request.max_turns = 1 + moves * game.rules().movement.fragments / std::max(request.rate, 1);
  return path ? path : find_path(game, request, goal);
}

bool has_order(const Game& game, UnitId unit, StandingOrder order) {
  return game.world.has(unit) && game.data(unit).order == order;
}

void set_path(Game& game, UnitId unit, const std::vector<TileId>& steps) {
  game.data(unit).path.assign(steps.rbegin(), steps.rend());
}

void cancel_order(Game& game, UnitId unit) {
  UnitData& data = game.data(unit);
  data.order = StandingOrder::none;
  data.path.clear();
  data.strangers_met.clear();
  data.plan = {};
}

bool walk_path(Game& game, UnitId unit) {
  while (game.world.has(unit) && !game.data(unit).path.empty() && game.unit(unit).moves > 0) {
    const TileId next = game.data(unit).path.back();
    if (game.is_over() || game.grid().step_distance(game.unit(unit).tile, next) != 1) {
      return false;
    }
    const ActionCheck step = check_step(game, unit, next);
    if (!step) {
      // An enabler may ask for more moves than are left, or for a unit that has not moved yet.
      return step.obstacle == obstacle::step_not_enabled &&
             game.unit(unit).moves < move_rate(game, unit) &&
             may_be_enabled(FogObserver(game, game.unit(unit).owner), unit, next);
    }
    game.data(unit).path.pop_back();
    take_step(game, unit, next, step.attempt);
    apply_pending_outcomes(game);
  }
  return game.world.has(unit);
}

void follow_order(Game& game, UnitId unit) {
  if (has_order(game, unit, StandingOrder::go_to)) {
    follow_go_to(game, unit);
  } else if (has_order(game, unit, StandingOrder::explore)) {
    explore(game, unit);
  }
}

}  // namespace civrules::game
