#pragma once

#include <cstdint>

#include "engine/world.hpp"

// Tiles as the cells that discoveries read, and cities as their groups.

namespace civrules {

/// Where a cell is: a tile, or else one of the cells that a host gives a city with no tile. Tests
/// false if it is neither.
struct Spot {
  Spot(TileId on_map = {}) : tile(on_map) {}
  Spot(CityId off_map, std::size_t which) : city(off_map), index(which) {}
  explicit operator bool() const { return tile || city; }

  TileId tile;
  CityId city;
  /// Into the city's `cells`.
  std::size_t index = 0;
};

/// The context's tile, or else its city's cell.
Spot cell_in(const World& world, const Context& context);
Spot cell_of(const World& world, CityId city);
/// In `cell_unit`s. On a map, the terrain's figure and its extras'.
std::int64_t cell_value(const World& world, Spot spot, CellQuantityId quantity);
/// The biome with the largest share, or nothing.
CellQuantityId main_biome(const World& world, Spot spot);
/// From 0 to 1. `spot` may be nothing, which has none of any quantity.
double factor_value(const World& world, const Factor& factor, Spot spot);

/// Stands for the city wherever luck or order depends on which one it is: the host's id if it has
/// one, so that nothing depends on the order in which a host adds its cities.
std::uint64_t city_key(const World& world, CityId city);
/// The other cities, of any owner, within the ruleset's neighbour distance or named by the host,
/// by rising key.
std::vector<CityId> neighbour_groups(const World& world, CityId city);

}  // namespace civrules
