#pragma once

#include "load/loader.hpp"

// The names of what a cell has in the terms of Worlds: measures, biomes and layers.

namespace civrules::load {

/// Whether it goes from 0 to 1.
constexpr bool is_fraction(Measure measure) {
  return measure >= Measure::arability;
}

/// Those that are built in, and those of the ruleset, its plugins and mods of Worlds.
void declare_cell_quantities(Loader& loader);

/// Declares a trait of biomes, which needs no declaration. Reports any other unknown name.
CellQuantityId find_cell_quantity(Loader& loader, CellQuantity::Kind kind, Token name,
                                  const Origin& origin);

}  // namespace civrules::load
