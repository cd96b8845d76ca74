#include "engine/discoveries/cells.hpp"

#include <algorithm>

namespace civrules {
namespace {

double share_of(const World& world, const DiscoveryFactor& factor, CellLocation location) {
  return static_cast<double>(cell_value(world, location, factor.quantity)) /
         static_cast<double>(factor.scale);
}

double neighbourhood_share(const World& world, const DiscoveryFactor& factor, CellLocation location,
                           MissingCells missing) {
  // Off the map, a cell has at least eight neighbours, as on the square grid of Worlds.
  constexpr std::size_t least_host_cells = 9;
  double sum = share_of(world, factor, location);
  std::size_t present = 1;
  if (location.city) {
    for (; present < world.city(location.city).hosted->cells.size(); ++present) {
      sum += share_of(world, factor, {location.city, present});
    }
  } else {
    for (const TileId near : world.grid().neighbours(location.tile)) {
      sum += share_of(world, factor, near);
      ++present;
    }
  }
  const std::size_t whole =
      location.city ? std::max(present, least_host_cells) : world.grid().directions().size() + 1;
  return sum / static_cast<double>(missing == MissingCells::are_left_out ? present : whole);
}

double unclamped_value(const World& world, const DiscoveryFactor& factor, CellLocation location,
                       MissingCells missing) {
  switch (factor.op) {
    case DiscoveryFactor::Op::cell: return location ? share_of(world, factor, location) : 0;
    case DiscoveryFactor::Op::neighbourhood:
      return location ? neighbourhood_share(world, factor, location, missing) : 0;
    case DiscoveryFactor::Op::inverse:
      return 1 - factor_value(world, factor.operands.front(), location, missing);
    case DiscoveryFactor::Op::square: {
      const double operand = factor_value(world, factor.operands.front(), location, missing);
      return operand * operand;
    }
  }
  return 0;
}

/// The cities within the neighbour distance. The list may hold empty ids, duplicates and the city
/// at `centre` itself.
std::vector<CityId> cities_around(const World& world, TileId centre) {
  const int distance = world.rules().discovery.neighbour_distance;
  std::vector<CityId> near;
  if (distance <= MapGrid::max_area_radius) {
    for (const TileId tile : world.grid().within(centre, distance)) {
      near.push_back(world.tile(tile).city);
    }
  } else {
    std::ranges::copy_if(world.cities(), std::back_inserter(near), [&](CityId other) {
      const TileId tile = world.city(other).tile;
      return tile && world.grid().step_distance(centre, tile) <= distance;
    });
  }
  return near;
}

}  // namespace

CellLocation cell_in(const World& world, const Context& context) {
  if (context.tile || !context.city) {
    return context.tile;
  }
  const City& city = world.city(context.city);
  return city.tile || !city.hosted ? CellLocation(city.tile)
                                   : CellLocation(context.city, context.cell);
}

CellLocation cell_of(const World& world, CityId city) {
  return cell_in(world, {.city = city});
}

std::int64_t cell_value(const World& world, CellLocation location, CellQuantityId quantity) {
  const auto quantity_in = [&](const auto& cell) {
    return cell.contains(quantity) ? cell[quantity] : 0;
  };
  if (location.city) {
    return quantity_in(world.city(location.city).hosted->cells[location.index]);
  }
  std::int64_t sum = quantity_in(world.terrain(location.tile).cell);
  for (const ExtraId extra : world.ground(location.tile).extras) {
    sum += quantity_in(world.rules().extras[extra].cell);
  }
  const std::optional<std::int64_t>& max = world.rules().cell_quantities[quantity].max;
  return max ? std::clamp<std::int64_t>(sum, 0, *max) : sum;
}

CellQuantityId main_biome(const World& world, CellLocation location) {
  CellQuantityId best;
  std::int64_t best_share = 0;
  const auto consider = [&](CellQuantityId biome) {
    if (const std::int64_t share = cell_value(world, location, biome); share > best_share) {
      best = biome;
      best_share = share;
    }
  };
  // The terrain's own biomes are tried first, in its order, so that they win ties.
  if (location.tile) {
    std::ranges::for_each(world.terrain(location.tile).biomes, consider);
  }
  for (const CellQuantityId id : world.rules().cell_quantities.ids()) {
    if (world.rules().cell_quantities[id].kind == CellQuantity::Kind::biome) {
      consider(id);
    }
  }
  return best;
}

double factor_value(const World& world, const DiscoveryFactor& factor, CellLocation location,
                    MissingCells missing) {
  return std::clamp(unclamped_value(world, factor, location, missing), 0.0, 1.0);
}

std::uint64_t city_key(const World& world, CityId city) {
  const std::optional<HostCityFacts>& hosted = world.city(city).hosted;
  return hosted ? hosted->id : city.index();
}

std::vector<CityId> neighbour_groups(const World& world, CityId city) {
  const City& place = world.city(city);
  std::vector<CityId> near = place.tile ? cities_around(world, place.tile) : std::vector<CityId>();
  if (place.hosted) {
    near.insert(near.end(), place.hosted->neighbours.begin(), place.hosted->neighbours.end());
  }
  std::erase_if(near, [&](CityId other) { return !other || other == city; });
  std::ranges::sort(near, {}, [&](CityId other) { return city_key(world, other); });
  near.erase(std::unique(near.begin(), near.end()), near.end());
  return near;
}

}  // namespace civrules
