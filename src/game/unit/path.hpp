#pragma once

#include <optional>
#include <vector>

#include "game/game.hpp"
#include "mechanics/unit/movement.hpp"

namespace civrules::game {

/// A unit that sets out, or one that is only imagined.
struct PathRequest {
  PlayerId owner;
  UnitTypeId type;
  TileId start;
  /// In fragments.
  int moves = 0;
  int rate = 1;
  /// Whether to hope that unknown tiles can be crossed.
  bool through_unknown = false;
  bool heeds_zones_of_control = true;
  /// The search goes no further than the end of this turn from now.
  int max_turns = 1000;
};
PathRequest path_request_for(const Game& game, UnitId unit);

/// Visits the tiles that a unit can reach by what its owner knows, nearest first, for as long as
/// the caller asks:
///
///   PathSearch search(game, request);
///   while (const TileId tile = search.next()) { ... }
///
/// The start comes first. A tile with a stranger's unit or city, or with a transport to board, is
/// visited but not passed through. Fuel is not reckoned with. It takes time only for the tiles that
/// it visits and allocates nothing. Searches may nest, but none may go on after a command.
class PathSearch {
 public:
  /// With a goal it looks in that direction first, so tiles no longer come nearest first.
  PathSearch(const Game& game, const PathRequest& request, TileId goal = {});
  PathSearch(const PathSearch&) = delete;
  PathSearch& operator=(const PathSearch&) = delete;
  ~PathSearch();

  /// Nothing when no tile is left.
  TileId next();
  /// False if no way could end there.
  bool may_enter(TileId tile) { return node(tile).access != Access::closed; }

  // About a tile that has been visited.

  /// In fragments from now.
  int cost(TileId tile) const { return buffer_.nodes[tile].cost - spent_; }
  /// 0 if it arrives this turn.
  int turns(TileId tile) const;
  /// Whether a way ends here because of strangers.
  bool is_hostile(TileId tile) const;
  /// The first step first, without the start.
  std::vector<TileId> steps_to(TileId tile) const;

 private:
  using Access = SearchBuffer::Access;

  SearchBuffer::Node& node(TileId tile);
  Access access_to(TileId tile) const;
  StepEnd known_step_end(TileId tile) const;
  bool is_zone_bound(const StepEnd& at) const;
  int least_step_from(const StepEnd& at) const;
  void expand(TileId from);
  void offer(TileId tile, TileId from, int cost);

  const Game* game_;
  Observer observer_;
  PathRequest request_;
  TileId goal_;
  StepCosts costs_;
  /// Costs count from the start of this turn, so that they also tell the moves left.
  int spent_;
  int cheapest_step_;
  /// The roads that cost nothing, and the least that a step costs from a tile without any road.
  ExtraSet free_roads_;
  int cheapest_off_road_;
  TileId last_;
  SearchBuffer buffer_;
};

struct Path {
  /// The first step first, without the start.
  std::vector<TileId> steps;
  int cost = 0;
  int turns = 0;
};

/// The fastest way, but that it may miss a detour over roads that cost nothing.
std::optional<Path> find_path(const Game& game, const PathRequest& request, TileId goal);

}  // namespace civrules::game
