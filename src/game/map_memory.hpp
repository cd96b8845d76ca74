#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/facts.hpp"

namespace civrules::game {

/// What one player knows of one tile. While the tile is in sight the World is the truth; the rest
/// is noted down when it passes out of sight.
struct Glimpse {
  /// Nothing while the tile is unknown.
  GroundId ground;
  PlayerId owner;
  CityId city;
  /// Derived: how many units, cities and bases show it, on the main and the stealth layer.
  std::uint16_t watchers = 0;
  std::uint16_t stealth_watchers = 0;

  static void fields(auto& self, auto& visit) {
    visit("ground", self.ground);
    visit("owner", self.owner);
    visit("city", self.city);
  }
};

/// A glimpse for each tile. It is kept in pages that exist only where the player has been, so that
/// memory does not grow with the players times the tiles.
class MapMemory {
 public:
  const Glimpse& operator[](TileId tile) const {
    const std::size_t page = tile.index() / page_size;
    return page < pages_.size() && !pages_[page].empty() ? pages_[page][tile.index() % page_size]
                                                         : unknown;
  }
  Glimpse& edit(TileId tile) {
    const std::size_t page = tile.index() / page_size;
    if (page >= pages_.size()) {
      pages_.resize(page + 1);
    }
    pages_[page].resize(page_size);
    return pages_[page][tile.index() % page_size];
  }
  /// False only in a damaged save.
  bool has_whole_pages() const {
    return std::ranges::all_of(
        pages_, [](const auto& page) { return page.empty() || page.size() == page_size; });
  }
  /// Calls `visit(tile, glimpse)` in tile order, for at least every tile that is known or watched.
  static void for_each(auto& self, auto&& visit) {
    for (std::size_t page = 0; page < self.pages_.size(); ++page) {
      for (std::size_t at = 0; at < self.pages_[page].size(); ++at) {
        visit(TileId(page * page_size + at), self.pages_[page][at]);
      }
    }
  }

  static void fields(auto& self, auto& visit) { visit("pages", self.pages_); }

 private:
  static constexpr std::size_t page_size = 32;
  static constexpr Glimpse unknown{};

  std::vector<std::vector<Glimpse>> pages_;
};

/// A city as it looks from outside, or as it did when last seen.
struct KnownCity {
  CityId id;
  TileId tile;
  PlayerId owner;
  std::string name;
  int size = 1;
  /// Whether any unit is inside.
  bool occupied = false;
  /// Great wonders, and what is flagged VisibleByOthers.
  BuildingSet buildings;

  static void fields(auto& self, auto& visit) {
    visit("id", self.id);
    visit("tile", self.tile);
    visit("owner", self.owner);
    visit("name", self.name);
    visit("size", self.size);
    visit("occupied", self.occupied);
    visit("buildings", self.buildings);
  }
};

/// What a unit, city or base shows its owner. Each radius is squared, and negative for none.
struct Sight {
  PlayerId owner;
  TileId tile;
  int main_sq = -1;
  int stealth_sq = -1;

  bool operator==(const Sight&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("owner", self.owner);
    visit("tile", self.tile);
    visit("main_sq", self.main_sq);
    visit("stealth_sq", self.stealth_sq);
  }
};

}  // namespace civrules::game
