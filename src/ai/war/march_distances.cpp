#include "ai/war/march_distances.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// Unknown tiles are taken for land so near to a start, as around a city that is known by hearsay.
constexpr int steps_into_unknown = 3;

bool is_open(const ActingPlayer& player, UnitClassId walker, TileId tile, int steps) {
  const game::View& view = player.view;
  const TerrainWithExtras* ground = view.ground(tile);
  if (ground == nullptr || !ground->native_to.contains(walker)) {
    return ground == nullptr && steps <= steps_into_unknown;
  }
  const PlayerId owner = view.owner(tile);
  return !owner || owner == view.me() || view.relation(owner) != DiplomaticState::peace ||
         player.strategy().is_victim(owner);
}

/// False for a stranger's city.
bool leads_on(const game::View& view, TileId tile) {
  const CityId city = view.city_id_at(tile);
  return !city || view.owns(city) || (view.owner(tile) && view.is_ally(view.owner(tile)));
}

}  // namespace

MarchDistances::MarchDistances(const ActingPlayer& player, UnitClassId walker,
                               std::span<const TileId> starts, int furthest)
    : steps_(static_cast<std::size_t>(player.view.grid().size()), unvisited) {
  const game::View& view = player.view;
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
      const bool is_reached = is_open(player, walker, tile, steps);
      steps_[tile] = is_reached ? static_cast<std::uint8_t>(steps) : blocked;
      if (is_reached && leads_on(view, tile)) {
        queue.push_back(tile);
      }
    }
  }
}

}  // namespace civrules::ai
