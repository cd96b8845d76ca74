#include "ai/war/march_distances.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// Unknown tiles are taken for land so near to a start, as around a city that is known by hearsay.
constexpr int steps_into_unknown = 3;

}  // namespace

MarchTerrain::Passage MarchTerrain::look_up(TileId tile) const {
  const game::View& view = player_.view;
  const TerrainWithExtras* ground = view.ground(tile);
  if (ground == nullptr || !ground->native_to.contains(walker_)) {
    return ground == nullptr ? Passage::unknown : Passage::closed;
  }
  const PlayerId owner = view.owner(tile);
  if (owner && owner != view.me() && view.relation(owner) == DiplomaticState::peace &&
      !player_.strategy().is_victim(owner)) {
    return Passage::closed;
  }
  const CityId city = view.city_id_at(tile);
  return !city || view.owns(city) || (owner && view.is_ally(owner)) ? Passage::leads_on
                                                                    : Passage::ends;
}

MarchDistances::MarchDistances(MarchTerrain& terrain, std::span<const TileId> starts, int furthest,
                               std::span<const TileId> wanted)
    : steps_(static_cast<std::size_t>(terrain.grid().size()), unvisited) {
  using enum MarchTerrain::Passage;
  const MapGrid& grid = terrain.grid();
  std::vector<TileId> queue(starts.begin(), starts.end());
  for (const TileId start : starts) {
    steps_[start] = 0;
  }
  auto awaited = wanted.begin();
  for (std::size_t next = 0; next < queue.size(); ++next) {
    while (awaited != wanted.end() && steps_[*awaited] != unvisited) {
      if (++awaited == wanted.end()) {
        return;
      }
    }
    const int steps = steps_[queue[next]] + 1;
    if (steps > std::min<int>(furthest, blocked - 1)) {
      break;
    }
    for (const TileId tile : grid.neighbours(queue[next])) {
      if (steps_[tile] != unvisited) {
        continue;
      }
      const MarchTerrain::Passage passage = terrain[tile];
      const bool goes_on =
          passage == leads_on || (passage == unknown && steps <= steps_into_unknown);
      steps_[tile] = goes_on || passage == ends ? static_cast<std::uint8_t>(steps) : blocked;
      if (goes_on) {
        queue.push_back(tile);
      }
    }
  }
}

}  // namespace civrules::ai
