#include "engine/map/native_tiles.hpp"

#include <algorithm>

namespace civrules {
namespace {

/// Where cities may stand side by side, a chain of them serves as a canal.
bool cities_lead_to_native(const World& world, UnitClassId unit_class, TileId start) {
  std::vector<TileId> chain{start};
  for (std::size_t next = 0; next < chain.size(); ++next) {
    if (is_near_native(world, unit_class, chain[next])) {
      return true;
    }
    for (const TileId near : world.grid().neighbours(chain[next])) {
      if (world.tile(near).city && std::ranges::find(chain, near) == chain.end()) {
        chain.push_back(near);
      }
    }
  }
  return false;
}

}  // namespace

bool is_near_native(const World& world, UnitClassId unit_class, TileId tile) {
  const auto native = [&](TileId each) { return is_native(world, unit_class, each); };
  return native(tile) || std::ranges::any_of(world.grid().neighbours(tile), native);
}

bool is_coastal(const World& world, TileId tile) {
  return std::ranges::any_of(world.grid().neighbours(tile), [&](TileId near) {
    return !world.terrain(near).flags.contains(TerrainFlag::unsafe_coast);
  });
}

bool has_native_base(const World& world, UnitClassId unit_class, TileId tile) {
  return std::ranges::any_of(world.ground(tile).extras, [&](ExtraId id) {
    const Extra& extra = world.rules().extras[id];
    return extra.base && extra.native_to.contains(unit_class);
  });
}

bool can_exist_at(const World& world, UnitTypeId type, TileId tile) {
  const UnitType& unit_type = world.rules().unit_types[type];
  const UnitClassId unit_class = unit_type.unit_class;
  if (world.tile(tile).city) {
    return world.rules().class_of(type).flags.contains(UnitClassFlag::build_anywhere) ||
           is_near_native(world, unit_class, tile) ||
           (world.settings()[Setting::citymindist] == 1 &&
            cities_lead_to_native(world, unit_class, tile));
  }
  return is_native(world, unit_class, tile) &&
         (!unit_type.flags.contains(UnitFlag::coast_strict) || is_coastal(world, tile));
}

}  // namespace civrules
