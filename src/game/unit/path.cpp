#include "game/unit/path.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "game/map/vision.hpp"
#include "mechanics/unit/planned_steps.hpp"
#include "mechanics/unit/transport.hpp"

namespace civrules::game {
namespace {

/// What an unknown tile is thought to cost, in moves: enough to prefer a known way.
constexpr int unknown_cost = 2;

PathSearchBuffer borrow_buffer(const Game& game) {
  PathSearchBuffer buffer;
  if (!game.search_buffer_pool.empty()) {
    buffer = std::move(game.search_buffer_pool.back());
    game.search_buffer_pool.pop_back();
  }
  if (++buffer.stamp == 0) {
    buffer = {.stamp = 1};
  }
  buffer.nodes.resize(static_cast<std::size_t>(game.grid().size()));
  buffer.frontier.clear();
  return buffer;
}

int cheapest_step(const Game& game, UnitTypeId id) {
  const UnitType& type = game.rules().unit_types[id];
  const int cheapest = game.tables().classes[type.unit_class].cheapest_step;
  return type.flags.contains(UnitFlag::ig_ter)
             ? std::min(cheapest, game.rules().movement.igter_cost)
             : cheapest;
}

ExtraSet free_roads(const Game& game, UnitTypeId id) {
  ExtraSet roads;
  for (const ExtraId road : game.tables().classes[game.rules().unit_types[id].unit_class].roads) {
    roads.set(road, game.rules().extras[road].road->move_cost == 0);
  }
  return roads;
}

int cheapest_off_road(const Game& game, UnitTypeId id) {
  const MovementRules& rules = game.rules().movement;
  const bool is_nimble = game.rules().unit_types[id].flags.contains(UnitFlag::ig_ter);
  int cheapest = is_nimble ? std::min(rules.igter_cost, rules.fragments) : rules.fragments;
  for (const Terrain& terrain : game.rules().terrains) {
    cheapest = terrain.native_to.empty()
                   ? cheapest
                   : std::min(cheapest, terrain.movement_cost * rules.fragments);
  }
  return cheapest;
}

}  // namespace

PathRequest path_request_for(const Game& game, UnitId unit) {
  const Unit& facts = game.unit(unit);
  return {.owner = facts.owner,
          .type = facts.type,
          .start = facts.tile,
          .moves = facts.moves,
          .rate = move_rate(FogObserver(game, facts.owner), unit),
          .unit = unit};
}

PathSearch::PathSearch(const Game& game, const PathRequest& request, TileId goal)
    : game_(&game),
      observer_(game, request.owner),
      request_(request),
      goal_(goal),
      costs_(observer_, request.owner, request.type),
      spent_(std::max(0, request.rate - request.moves)),
      cheapest_step_(cheapest_step(game, request.type)),
      free_roads_(free_roads(game, request.type)),
      cheapest_off_road_(cheapest_off_road(game, request.type)),
      starts_aboard_(request.unit
                         ? static_cast<bool>(game.unit(request.unit).transport)
                         : observer_.can_exist_at(request.type, request.start) == Truth::no),
      tests_every_step_(!game.tables().unit_types[request.type].steps_freely),
      buffer_(borrow_buffer(game)) {
  request_.heeds_zones_of_control =
      request.heeds_zones_of_control && obeys_zones_of_control(game.rules(), request.type);
  PathSearchBuffer::Node& start = add_node(request.start);
  start.access = Access::open;
  start.settled = false;
  offer(request.start, {}, spent_);
}

PathSearch::~PathSearch() {
  game_->search_buffer_pool.push_back(std::move(buffer_));
}

TileId PathSearch::next() {
  // A tile is expanded only when the caller asks for more, so the last costs nothing.
  if (last_) {
    expand(std::exchange(last_, {}));
  }
  std::vector<std::uint64_t>& frontier = buffer_.frontier;
  while (!last_ && !frontier.empty()) {
    std::ranges::pop_heap(frontier, std::greater());
    const TileId tile(static_cast<std::uint32_t>(frontier.back()));
    frontier.pop_back();
    if (!std::exchange(buffer_.nodes[tile].settled, true)) {
      last_ = tile;
    }
  }
  return last_;
}

int PathSearch::turns(TileId tile) const {
  return std::max(0, buffer_.nodes[tile].cost - 1) / std::max(request_.rate, 1);
}

bool PathSearch::is_hostile(TileId tile) const {
  return buffer_.nodes[tile].access == Access::hostile;
}

std::vector<TileId> PathSearch::steps_to(TileId tile) const {
  std::vector<TileId> steps;
  for (; tile != request_.start; tile = buffer_.nodes[tile].from) {
    steps.push_back(tile);
  }
  std::ranges::reverse(steps);
  return steps;
}

PathSearchBuffer::Node& PathSearch::add_node(TileId tile) {
  const KnownTile known = known_tile(*game_, request_.owner, tile);
  const Access access = access_to(tile, known);
  return buffer_.nodes[tile] = {.stamp = buffer_.stamp,
                                .cost = std::numeric_limits<int>::max(),
                                .ground = known.ground,
                                .owner = known.owner,
                                .has_city = static_cast<bool>(known.city),
                                .access = access,
                                .settled = access == Access::closed};
}

inline bool PathSearch::is_remembered_stranger(TileId tile) const {
  return std::ranges::count(request_.strangers_met, tile) > 0 && !observer_.sees(tile);
}

inline PathSearch::Access PathSearch::access_to(TileId tile, const KnownTile& known) const {
  const Game& game = *game_;
  if (!known.ground) {
    return request_.through_unknown ? Access::unknown : Access::closed;
  }
  const bool in_sight = known.is_in_sight(game.settings());
  if (known.city && !game.world.allied(request_.owner, observer_.city_owner(tile))) {
    return Access::hostile;
  }
  const bool has_units = in_sight && !game.tile(tile).units.empty();
  if ((has_units && sees_stranger(game, request_.owner, tile)) || is_remembered_stranger(tile)) {
    return Access::hostile;
  }
  if (known.owner && known.owner != request_.owner &&
      is_closed_border(observer_, request_.owner, request_.type, tile)) {
    return Access::closed;
  }
  const UnitType& type = game.rules().unit_types[request_.type];
  const bool native = game.world.facts().grounds[known.ground].native_to.contains(type.unit_class);
  if (known.city || (native && type.flags.contains(UnitFlag::coast_strict))
          ? observer_.can_exist_at(request_.type, tile) == Truth::yes
          : native) {
    return Access::open;
  }
  return has_units && transport_for(observer_, request_.owner, request_.type, tile)
             ? Access::boarding
             : Access::closed;
}

MoveEndpoint PathSearch::step_end(TileId tile) const {
  const PathSearchBuffer::Node& known = buffer_.nodes[tile];
  return {tile, known.ground ? &game_->world.facts().grounds[known.ground] : nullptr, known.owner,
          known.has_city};
}

bool PathSearch::is_zone_bound(const MoveEndpoint& at) const {
  const auto is_remembered = [&](TileId near) { return is_remembered_stranger(near); };
  return request_.heeds_zones_of_control && at.ground != nullptr && !at.has_city &&
         (is_contested(observer_, request_.owner, at.tile) ||
          std::ranges::any_of(game_->grid().neighbours(at.tile), is_remembered)) &&
         !game_->rules().terrains[at.ground->terrain].flags.contains(TerrainFlag::no_zoc);
}

int PathSearch::least_step_from(const MoveEndpoint& at) const {
  if (at.ground == nullptr || !at.ground->extras.intersects(costs_.roads())) {
    return cheapest_off_road_;
  }
  return at.ground->extras.intersects(free_roads_) ? 0
                                                   : std::min(cheapest_step_, cheapest_off_road_);
}

bool PathSearch::is_enabled(TileId from, TileId to) const {
  const Access access = buffer_.nodes[to].access;
  return access == Access::hostile ||
         may_be_enabled(observer_, {.owner = request_.owner,
                                    .type = request_.type,
                                    .unit = request_.unit,
                                    .rate = std::max(request_.rate, request_.moves),
                                    .from = from,
                                    .to = to,
                                    .is_aboard = starts_aboard_ && from == request_.start,
                                    .transport = access == Access::boarding
                                                     ? transport_for(observer_, request_.owner,
                                                                     request_.type, to)
                                                     : UnitId()});
}

void PathSearch::expand(TileId from) {
  const Access access = buffer_.nodes[from].access;
  const int so_far = buffer_.nodes[from].cost;
  if (access == Access::hostile || access == Access::boarding || request_.rate <= 0 ||
      so_far / request_.rate > request_.max_turns) {
    return;
  }
  // Any step can be made with what is left of a turn, however little.
  const int moves_left = request_.rate - so_far % request_.rate;
  const MoveEndpoint here = step_end(from);
  // A zone of control comes only from a neighbour with a stranger on it.
  bool beside_stranger = false;
  for (const TileId near : game_->grid().neighbours(from)) {
    beside_stranger = node(near).access == Access::hostile || beside_stranger;
  }
  const bool bound = beside_stranger && is_zone_bound(here);
  const int at_best = so_far + std::min(least_step_from(here), moves_left);
  const bool tests_steps = tests_every_step_ || (starts_aboard_ && from == request_.start);
  for (const TileId to : game_->grid().neighbours(from)) {
    const PathSearchBuffer::Node& ahead = buffer_.nodes[to];
    if (ahead.settled || ahead.cost <= at_best) {
      continue;
    }
    const MoveEndpoint there = step_end(to);
    if (bound && !observer_.is_occupied(to) && is_zone_bound(there)) {
      continue;
    }
    const int step = here.ground != nullptr && there.ground != nullptr
                         ? costs_(here, there)
                         : unknown_cost * game_->rules().movement.fragments;
    const int cost =
        so_far + (step == StepCosts::all_moves ? moves_left : std::min(step, moves_left));
    const bool needs_test = tests_steps || ahead.access == Access::boarding;
    if (cost < ahead.cost && (!needs_test || is_enabled(from, to))) {
      offer(to, from, cost);
    }
  }
}

void PathSearch::offer(TileId tile, TileId from, int cost) {
  buffer_.nodes[tile].cost = cost;
  buffer_.nodes[tile].from = from;
  const int still_to_go = goal_ ? game_->grid().step_distance(tile, goal_) * cheapest_step_ : 0;
  buffer_.frontier.push_back(static_cast<std::uint64_t>(cost + still_to_go) << 32U | tile.index());
  std::ranges::push_heap(buffer_.frontier, std::greater());
}

std::optional<Path> find_path(const Game& game, const PathRequest& request, TileId goal) {
  PathSearch search(game, request, goal);
  if (!search.may_enter(goal)) {
    return {};
  }
  while (const TileId tile = search.next()) {
    if (tile == goal) {
      return Path{search.steps_to(goal), search.cost(goal), search.turns(goal)};
    }
  }
  return {};
}

}  // namespace civrules::game
