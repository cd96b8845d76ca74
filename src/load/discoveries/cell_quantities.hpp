#pragma once

#include "load/loader.hpp"

// Declares and finds the quantities of a cell (a tile) that discoveries can test: the measures,
// biomes and layers of Worlds.

namespace civrules::load {

/// Whether the measure's values go from 0 to 1.
constexpr bool is_fraction(CellMeasure measure) {
  return measure >= CellMeasure::arability;
}

/// Declares the built-in quantities, and those of the ruleset, its plugins and mods of Worlds.
void declare_cell_quantities(RulesetLoader& loader);

/// Finds a quantity by name, and reports an unknown one. A biome trait needs no declaration, so an
/// unknown trait is added instead.
CellQuantityId find_cell_quantity(RulesetLoader& loader, CellQuantity::Kind kind, Token name,
                                  const SectionOrigin& origin);

}  // namespace civrules::load
