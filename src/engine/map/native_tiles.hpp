#pragma once

#include "engine/world.hpp"

// Which tiles a unit can be on. Both requirements and the game ask this.

namespace civrules {

/// Whether the tile is native to the class, by its terrain or a NativeTile extra. A city does not
/// make a tile native.
inline bool is_native(const World& world, UnitClassId unit_class, TileId tile) {
  return world.ground(tile).native_to.contains(unit_class);
}
/// Whether the tile or one of its neighbours is native.
bool is_near_native(const World& world, UnitClassId unit_class, TileId tile);
/// Whether some adjacent terrain lacks the flag UnsafeCoast.
bool is_coastal(const World& world, TileId tile);
/// Whether the tile has a base that is native to the class.
bool has_native_base(const World& world, UnitClassId unit_class, TileId tile);
/// Whether a unit of the type could stay there with no transport, whoever else is there.
bool can_exist_at(const World& world, UnitTypeId type, TileId tile);

}  // namespace civrules
