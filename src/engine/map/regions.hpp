#pragma once

#include <optional>
#include <vector>

#include "engine/map/grid.hpp"

namespace civrules {

class World;

/// A map's continents, numbered from 1, and oceans, numbered from -1 down, in tile order.
class MapRegions {
 public:
  explicit MapRegions(const World& world);

  int number(TileId tile) const { return numbers_[tile]; }
  int continent_count() const { return static_cast<int>(continents_.size()); }
  /// The number of tiles in a region.
  int size(int region) const { return find(region).size; }
  /// The only region that touches it, or 0 if there are none or several.
  int enclosing(int region) const { return find(region).enclosing.value_or(0); }

 private:
  struct Region {
    int size = 0;
    /// Empty until the first neighbouring region is found.
    std::optional<int> enclosing;
  };

  const Region& find(int region) const {
    return region > 0 ? continents_[region - 1] : oceans_[-region - 1];
  }
  Region& find(int region) { return region > 0 ? continents_[region - 1] : oceans_[-region - 1]; }
  void flood(const World& world, TileId start);

  IdVector<TileId, int> numbers_;
  std::vector<Region> continents_;
  std::vector<Region> oceans_;
};

}  // namespace civrules
