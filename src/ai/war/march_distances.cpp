#include "ai/war/march_distances.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// Unknown tiles are taken for land so near to a start, as around a city that is known by hearsay.
constexpr int steps_into_unknown = 3;

}  // namespace

MarchDistances::MarchDistances(const ActingPlayer& player, UnitClassId walker,
                               std::span<const TileId> starts, int furthest)
    : steps_(static_cast<std::size_t>(player.view.grid().size()), unvisited) {
  const game::View& view = player.view;
  const auto is_open = [&](TileId tile, int steps) {
    const TerrainWithExtras* ground = view.ground(tile);
    if (ground == nullptr || !ground->native_to.contains(walker)) {
      return ground == nullptr && steps <= steps_into_unknown;
    }
    const PlayerId owner = view.owner(tile);
    return !owner || owner == view.me() || view.relation(owner) != DiplomaticState::peace ||
           player.strategy().is_victim(owner);
  };
  std::vector<TileId> queue(starts.begin(), starts.end());
  for (const TileId start : starts) {
    steps_[start] = 0;
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int steps = steps_[queue[next]] + 1;
    if (steps > std::min<int>(furthest, blocked - 1)) {
      break;
    }
    for (const TileId tile : view.grid().neighbours(queue[next])) {
      if (steps_[tile] != unvisited) {
        continue;
      }
      steps_[tile] = is_open(tile, steps) ? static_cast<std::uint8_t>(steps) : blocked;
      const CityId city = steps_[tile] != blocked ? view.city_id_at(tile) : CityId();
      const PlayerId holder = city && !view.owns(city) ? view.owner(tile) : view.me();
      if (steps_[tile] != blocked && holder && view.is_ally(holder)) {
        queue.push_back(tile);
      }
    }
  }
}

}  // namespace civrules::ai
