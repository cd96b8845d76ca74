#pragma once

#include <cstdint>

#include "engine/world.hpp"

// Presents tiles as the cells that discoveries read, and cities as their groups.

namespace civrules {

/// Where a cell is: on a tile, or among the cells that a host gives to a city without a tile.
/// Converts to false if it is neither.
struct CellLocation {
  CellLocation(TileId on_map = {}) : tile(on_map) {}
  CellLocation(CityId off_map, std::size_t which) : city(off_map), index(which) {}
  explicit operator bool() const { return tile || city; }

  TileId tile;
  CityId city;
  /// The index into `HostCityFacts::cells`.
  std::size_t index = 0;
};

/// The context's tile, or else its city's cell.
CellLocation cell_in(const World& world, const Context& context);
CellLocation cell_of(const World& world, CityId city);
/// A quantity of the cell, in `cell_unit`s. On a map it is the sum of the terrain's and the
/// extras'.
std::int64_t cell_value(const World& world, CellLocation location, CellQuantityId quantity);
/// The biome with the largest share, or nothing.
CellQuantityId main_biome(const World& world, CellLocation location);

/// How a mean over a neighbourhood treats the cells that are beyond the map's edge, or that a host
/// has not given.
enum class MissingCells : std::uint8_t { count_as_empty, are_left_out };

/// The factor's value, from 0 to 1. An empty `location` counts as having 0 of every quantity.
double factor_value(const World& world, const DiscoveryFactor& factor, CellLocation location,
                    MissingCells missing = MissingCells::count_as_empty);

/// Identifies the city for seeding random draws and for ordering. It is the host's id if there is
/// one, so that nothing depends on the order in which a host adds its cities.
std::uint64_t city_key(const World& world, CityId city);
/// The other cities, of any owner, that are within the ruleset's neighbour distance or that the
/// host has named as neighbours. Sorted by `city_key`.
std::vector<CityId> neighbour_groups(const World& world, CityId city);

}  // namespace civrules
