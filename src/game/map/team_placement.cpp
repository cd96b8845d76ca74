#include "game/map/team_placement.hpp"

#include <cstdlib>
#include <utility>

namespace civrules::game {
namespace {

/// How badly two tiles suit two team mates.
int separation(const Game& game, TileId a, TileId b) {
  const MapGrid& grid = game.grid();
  const auto along = [&](int MapPosition::*axis, int length, TopologyFlag wrap) {
    const int apart = std::abs(grid.position(a).*axis - grid.position(b).*axis);
    return grid.topology().contains(wrap) ? std::min(apart, length - apart) : apart;
  };
  switch (game.settings().choice<TeamPlacement>(Setting::teamplacement)) {
    case TeamPlacement::disabled: break;
    case TeamPlacement::closest: return grid.step_distance(a, b);
    case TeamPlacement::continent:
      return game.world.regions().number(a) == game.world.regions().number(b) ? 0 : 1;
    case TeamPlacement::horizontal:
      return along(&MapPosition::y, grid.height(), TopologyFlag::wrap_y);
    case TeamPlacement::vertical: return along(&MapPosition::x, grid.width(), TopologyFlag::wrap_x);
  }
  return 0;
}

}  // namespace

void gather_teams(const Game& game, std::span<TileId> starts) {
  const std::span<const PlayerId> players = game.world.players();
  std::vector<std::vector<std::size_t>> mates(starts.size());
  for (std::size_t i = 0; i < starts.size(); ++i) {
    for (std::size_t j = 0; j < starts.size(); ++j) {
      if (i != j && game.world.on_same_team(players[i], players[j])) {
        mates[i].push_back(j);
      }
    }
  }
  const auto cost_of = [&](std::size_t player) {
    int total = 0;
    for (const std::size_t mate : mates[player]) {
      total += separation(game, starts[player], starts[mate]);
    }
    return total;
  };
  const auto swap_if_better = [&](std::size_t i, std::size_t j) {
    const int before = cost_of(i) + cost_of(j);
    std::swap(starts[i], starts[j]);
    if (cost_of(i) + cost_of(j) < before) {
      return true;
    }
    std::swap(starts[i], starts[j]);
    return false;
  };
  for (bool improved = true; std::exchange(improved, false);) {
    for (std::size_t i = 0; i < starts.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        improved = swap_if_better(i, j) || improved;
      }
    }
  }
}

}  // namespace civrules::game
