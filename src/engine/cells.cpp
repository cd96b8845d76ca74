#include "engine/cells.hpp"

#include <algorithm>

namespace civrules {
namespace {

double share_of(const World& world, const Factor& factor, TileId tile) {
  return static_cast<double>(cell_value(world, tile, factor.quantity)) /
         static_cast<double>(factor.scale);
}

double unclamped_value(const World& world, const Factor& factor, TileId tile) {
  switch (factor.op) {
    case Factor::Op::cell: return tile ? share_of(world, factor, tile) : 0;
    case Factor::Op::neighbourhood: {
      if (!tile) {
        return 0;
      }
      double sum = share_of(world, factor, tile);
      for (const TileId near : world.grid().neighbours(tile)) {
        sum += share_of(world, factor, near);
      }
      // Tiles beyond the map's edge count as empty.
      return sum / static_cast<double>(world.grid().directions().size() + 1);
    }
    case Factor::Op::inverse: return 1 - factor_value(world, factor.operands.front(), tile);
    case Factor::Op::square: {
      const double operand = factor_value(world, factor.operands.front(), tile);
      return operand * operand;
    }
  }
  return 0;
}

}  // namespace

TileId cell_in(const World& world, const Context& context) {
  return context.tile || !context.city ? context.tile : world.city(context.city).tile;
}

std::int64_t cell_value(const World& world, TileId tile, CellQuantityId quantity) {
  const auto part_of = [&](const auto& definition) {
    return definition.cell.contains(quantity) ? definition.cell[quantity] : 0;
  };
  std::int64_t sum = part_of(world.terrain(tile));
  for (const ExtraId extra : world.ground(tile).extras) {
    sum += part_of(world.rules().extras[extra]);
  }
  const std::optional<std::int64_t>& max = world.rules().cell_quantities[quantity].max;
  return max ? std::clamp<std::int64_t>(sum, 0, *max) : sum;
}

CellQuantityId main_biome(const World& world, TileId tile) {
  CellQuantityId best;
  std::int64_t best_share = 0;
  const auto consider = [&](CellQuantityId biome) {
    if (const std::int64_t share = cell_value(world, tile, biome); share > best_share) {
      best = biome;
      best_share = share;
    }
  };
  // The terrain's own come first, in its order, to win ties.
  std::ranges::for_each(world.terrain(tile).biomes, consider);
  for (const CellQuantityId id : world.rules().cell_quantities.ids()) {
    if (world.rules().cell_quantities[id].kind == CellQuantity::Kind::biome) {
      consider(id);
    }
  }
  return best;
}

double factor_value(const World& world, const Factor& factor, TileId tile) {
  return std::clamp(unclamped_value(world, factor, tile), 0.0, 1.0);
}

std::vector<CityId> neighbour_groups(const World& world, CityId city) {
  const TileId centre = world.city(city).tile;
  const int distance = world.rules().discovery.neighbour_distance;
  std::vector<CityId> near;
  if (!centre) {
    return near;
  }
  if (distance <= Grid::max_area_radius) {
    for (const TileId tile : world.grid().within(centre, distance)) {
      near.push_back(world.tile(tile).city);
    }
  } else {
    std::ranges::copy_if(world.cities(), std::back_inserter(near), [&](CityId other) {
      const TileId tile = world.city(other).tile;
      return tile && world.grid().step_distance(centre, tile) <= distance;
    });
  }
  std::erase_if(near, [&](CityId other) { return !other || other == city; });
  std::ranges::sort(near);
  near.erase(std::unique(near.begin(), near.end()), near.end());
  return near;
}

}  // namespace civrules
