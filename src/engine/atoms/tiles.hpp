#pragma once

#include "engine/atoms/requirement_in_context.hpp"
#include "engine/discoveries/cells.hpp"
#include "engine/map/latitude.hpp"

namespace civrules::atoms {

template <DefinitionTest<TerrainId> test>
Truth some_terrain(const RequirementInContext& atom) {
  return atom.some_tile([](const RequirementInContext& self, TileId tile) {
    return test(self.rules(), self.requirement, self.world.ground(tile).terrain);
  });
}

/// At Local, tests the context's extra. At other ranges it looks in `set`, which is a ground's
/// extras or the union of their flags, so that it need not test each extra of each tile.
template <DefinitionTest<ExtraId> test, auto set>
Truth some_extra(const RequirementInContext& atom) {
  if (atom.range() == Range::local) {
    const ExtraId extra = atom.context.extra;
    return extra ? truth_of(test(atom.rules(), atom.requirement, extra)) : Truth::maybe;
  }
  return atom.some_tile([](const RequirementInContext& self, TileId tile) {
    const auto& members = self.world.ground(tile).*set;
    return members.contains(self.named<std::iter_value_t<decltype(members.begin())>>());
  });
}

inline bool is_city_tile(const RequirementInContext& atom, TileId id) {
  const World& world = atom.world;
  const Tile& tile = world.tile(id);
  const TileId centre = atom.context.city ? world.city(atom.context.city).tile : TileId();
  const auto in_same_region = [&](TileId other) {
    return world.regions().number(other) == world.regions().number(id);
  };
  switch (atom.named<CityTileProperty>()) {
    case CityTileProperty::center:
      return atom.context.city ? id == centre : static_cast<bool>(tile.city);
    case CityTileProperty::claimed: return static_cast<bool>(tile.owner);
    case CityTileProperty::extras_owned: return static_cast<bool>(tile.extras_owner);
    case CityTileProperty::worked: return static_cast<bool>(tile.worked_by);
    case CityTileProperty::same_continent: return in_same_region(centre);
    case CityTileProperty::bordering_region:
      return !in_same_region(centre) &&
             std::ranges::any_of(world.grid().neighbours(centre), in_same_region);
  }
  return false;
}

inline Truth city_tile(const RequirementInContext& atom) {
  const auto test = atom.named<CityTileProperty>();
  const bool needs_centre =
      test == CityTileProperty::same_continent || test == CityTileProperty::bordering_region;
  if (needs_centre && !(atom.context.city && atom.world.city(atom.context.city).tile)) {
    return Truth::maybe;
  }
  return atom.some_tile(is_city_tile);
}

inline bool has_at_most_units(const RequirementInContext& atom, TileId tile) {
  return std::ssize(atom.world.tile(tile).units) <= atom.number();
}

inline bool has_at_most_uncarried_units(const RequirementInContext& atom, TileId tile) {
  const auto is_uncarried = [&](UnitId id) { return !atom.world.unit(id).transport; };
  return std::ranges::count_if(atom.world.tile(tile).units, is_uncarried) <= atom.number();
}

/// `bound` compares a latitude with the requirement's number.
inline Truth latitude(const RequirementInContext& atom, Comparison bound) {
  const LatitudeBounds ends = atom.world.settings().latitudes();
  if (atom.range() == Range::world) {
    return truth_of(compare(ends.north, bound, atom.number()) ||
                    compare(ends.south, bound, atom.number()));
  }
  if (!atom.context.tile) {
    return Truth::maybe;
  }
  const auto passes = [&](const RequirementInContext& /*self*/, TileId tile) {
    return compare(latitude_of(atom.world.grid(), ends, tile), bound, atom.number());
  };
  // Unlike other types, latitudes at CAdjacent and Adjacent do not test the tile itself.
  return truth_of(atom.range() == Range::tile ? passes(atom, atom.context.tile)
                                              : atom.count_neighbours(passes) > 0);
}

inline Truth max_distance(const RequirementInContext& atom) {
  const Context& context = atom.context;
  if (!context.tile || !context.other_tile) {
    return Truth::maybe;
  }
  return truth_of(atom.world.grid().squared_distance(context.tile, context.other_tile) <=
                  atom.number());
}

inline Truth max_region_tiles(const RequirementInContext& atom) {
  if (!atom.context.tile) {
    return Truth::maybe;
  }
  const MapRegions& regions = atom.world.regions();
  const int own = regions.number(atom.context.tile);
  const auto in_own = [&](const RequirementInContext& /*self*/, TileId tile) {
    return regions.number(tile) == own;
  };
  const int count =
      atom.range() == Range::continent ? regions.size(own) : 1 + atom.count_neighbours(in_own);
  return truth_of(count <= atom.number());
}

inline Truth tile_relation(const RequirementInContext& atom) {
  if (!atom.context.tile || !atom.context.other_tile) {
    return Truth::maybe;
  }
  const MapRegions& regions = atom.world.regions();
  const int own = regions.number(atom.context.tile);
  const int other = regions.number(atom.context.other_tile);
  const auto some_region = [&](auto test) {
    return atom.some_tile([&](const RequirementInContext& /*self*/, TileId tile) {
      return test(regions.number(tile));
    });
  };
  switch (atom.named<TileRelation>()) {
    case TileRelation::same_terrain_class:
      return some_region([&](int region) { return (region > 0) == (other > 0); });
    case TileRelation::same_region: return some_region([&](int region) { return region == other; });
    case TileRelation::region_surrounded:
      return some_region([&](int region) { return regions.enclosing(region) == other; });
    case TileRelation::only_other_region:
      return truth_of(some_region([&](int region) { return region != own && region != other; }) ==
                      Truth::no);
  }
  return Truth::maybe;
}

inline bool has_city_nearby(const RequirementInContext& atom, TileId tile) {
  const World& world = atom.for_neighbours().world;
  const int reach_sq = atom.number();
  // Search the tiles within the distance or all the cities, whichever are fewer.
  if (reach_sq >= 0 && reach_sq <= MapGrid::max_area_radius_sq &&
      world.grid().area_of(reach_sq) < std::ssize(world.cities())) {
    return std::ranges::any_of(world.grid().within_squared(tile, reach_sq), [&](TileId near) {
      return static_cast<bool>(world.tile(near).city);
    });
  }
  return std::ranges::any_of(world.cities(), [&](CityId id) {
    const TileId centre = world.city(id).tile;
    return centre && world.grid().squared_distance(tile, centre) <= reach_sq;
  });
}

inline Truth cell(const RequirementInContext& atom) {
  const CellLocation location = cell_in(atom.world, atom.context);
  return location
             ? truth_of(atom.passes(cell_value(atom.world, location, atom.named<CellQuantityId>())))
             : Truth::maybe;
}

inline Truth is_main_biome(const RequirementInContext& atom) {
  const CellLocation location = cell_in(atom.world, atom.context);
  return location ? truth_of(main_biome(atom.world, location) == atom.named<CellQuantityId>())
                  : Truth::maybe;
}

}  // namespace civrules::atoms
