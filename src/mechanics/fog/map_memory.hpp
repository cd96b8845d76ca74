#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/world.hpp"

namespace civrules {

/// What one player knows of one tile. The ground, owner and city are recorded when the tile passes
/// out of sight. While it is in sight they may be stale, and the World must be read instead.
struct KnownTile {
  /// Nothing while the tile is unknown.
  TerrainWithExtrasId ground;
  PlayerId owner;
  CityId city;
  /// How many units, cities and bases show the tile to the player, on each layer of vision.
  /// These counts are derived, and are not saved.
  std::uint16_t watchers = 0;
  std::uint16_t stealth_watchers = 0;
  std::uint16_t subsurface_watchers = 0;

  bool is_in_sight(const Settings& settings) const {
    return ground && (watchers > 0 || !settings.is_on(Setting::fogofwar));
  }

  static void fields(auto& self, auto& visit) {
    visit("ground", self.ground);
    visit("owner", self.owner);
    visit("city", self.city);
  }
};

/// What one player knows of every tile. It is stored in pages that exist only where the player has
/// been, so that memory does not grow with the number of players times the number of tiles.
class MapMemory {
 public:
  const KnownTile& operator[](TileId tile) const {
    const std::size_t page = tile.index() / page_size;
    return page < pages_.size() && !pages_[page].empty() ? pages_[page][tile.index() % page_size]
                                                         : unknown;
  }
  /// The tile as it is if it is in sight, and otherwise as the player remembers it. Its owner is
  /// always the present one, unless `foggedborders` is on.
  KnownTile known_tile(const World& world, TileId tile) const {
    const KnownTile& tile_record = (*this)[tile];
    if (!tile_record.is_in_sight(world.settings())) {
      KnownTile remembered = tile_record;
      if (remembered.ground && !world.settings().is_on(Setting::foggedborders)) {
        remembered.owner = world.tile(tile).owner;
      }
      return remembered;
    }
    const Tile& truth = world.tile(tile);
    return {truth.ground,
            truth.owner,
            truth.city,
            tile_record.watchers,
            tile_record.stealth_watchers,
            tile_record.subsurface_watchers};
  }
  /// The ground of known_tile(), or null for an unknown tile.
  const TerrainWithExtras* known_ground(const World& world, TileId tile) const {
    const KnownTile& tile_record = (*this)[tile];
    const TerrainWithExtrasId ground =
        tile_record.is_in_sight(world.settings()) ? world.tile(tile).ground : tile_record.ground;
    return ground ? &world.facts().grounds[ground] : nullptr;
  }
  KnownTile& edit(TileId tile) {
    const std::size_t page = tile.index() / page_size;
    if (page >= pages_.size()) {
      pages_.resize(page + 1);
    }
    pages_[page].resize(page_size);
    return pages_[page][tile.index() % page_size];
  }
  /// Whether every page is empty or of full size. This is false only in a damaged save.
  bool has_whole_pages() const {
    return std::ranges::all_of(
        pages_, [](const auto& page) { return page.empty() || page.size() == page_size; });
  }
  /// Calls `visit(tile, tile_record)` in tile order, for at least every tile that is known or
  /// watched.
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
  static constexpr KnownTile unknown{};

  std::vector<std::vector<KnownTile>> pages_;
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
  /// Only its great wonders and the buildings that are flagged VisibleByOthers.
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

}  // namespace civrules
