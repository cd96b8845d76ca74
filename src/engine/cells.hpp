#pragma once

#include <cstdint>

#include "engine/world.hpp"

// Tiles as the cells that discoveries read, and cities as their groups.

namespace civrules {

/// The context's tile, or else its city's centre.
TileId cell_in(const World& world, const Context& context);
/// The terrain's figure and its extras', in `cell_unit`s.
std::int64_t cell_value(const World& world, TileId tile, CellQuantityId quantity);
/// The biome with the largest share, or nothing.
CellQuantityId main_biome(const World& world, TileId tile);
/// From 0 to 1. `tile` may be nothing, which has none of any quantity.
double factor_value(const World& world, const Factor& factor, TileId tile);
/// The other cities, of any owner, within the ruleset's neighbour distance, in rising order.
std::vector<CityId> neighbour_groups(const World& world, CityId city);

}  // namespace civrules
