#pragma once

#include "engine/world.hpp"

// Where a unit can be, which both requirements and the game ask.

namespace civrules {

/// By its terrain or a NativeTile extra. A city does not make a tile native.
inline bool is_native(const World& world, UnitClassId unit_class, TileId tile) {
  return world.ground(tile).native_to.contains(unit_class);
}
/// The tile or a neighbour is native.
bool is_near_native(const World& world, UnitClassId unit_class, TileId tile);
/// Some adjacent terrain lacks UnsafeCoast.
bool is_coastal(const World& world, TileId tile);
/// The tile has a base that is native to the class.
bool has_native_base(const World& world, UnitClassId unit_class, TileId tile);
/// Whether a unit of the type could stay there with no transport, whoever else is there.
bool can_exist_at(const World& world, UnitTypeId type, TileId tile);

}  // namespace civrules
