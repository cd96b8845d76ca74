#include "engine/map/regions.hpp"

#include "engine/world.hpp"

namespace civrules {

MapRegions::MapRegions(const World& world) : numbers_(world.facts().tiles.size()) {
  const MapGrid& grid = world.grid();
  for (const TileId tile : grid.tiles()) {
    if (numbers_[tile] == 0) {
      flood(world, tile);
    }
  }
  for (const TileId tile : grid.tiles()) {
    std::optional<int>& enclosing = find(numbers_[tile]).enclosing;
    for (const TileId next : grid.neighbours(tile)) {
      if (const int other = numbers_[next]; other != numbers_[tile]) {
        enclosing = enclosing.value_or(other) == other ? other : 0;
      }
    }
  }
}

void MapRegions::flood(const World& world, TileId start) {
  const bool water = world.terrain(start).is_water();
  std::vector<Region>& regions = water ? oceans_ : continents_;
  Region& region = regions.emplace_back();
  const int number = static_cast<int>(regions.size()) * (water ? -1 : 1);

  numbers_[start] = number;
  std::vector<TileId> frontier{start};
  while (!frontier.empty()) {
    const TileId tile = frontier.back();
    frontier.pop_back();
    ++region.size;
    for (const TileId next : world.grid().neighbours(tile)) {
      if (numbers_[next] == 0 && world.terrain(next).is_water() == water) {
        numbers_[next] = number;
        frontier.push_back(next);
      }
    }
  }
}

}  // namespace civrules
