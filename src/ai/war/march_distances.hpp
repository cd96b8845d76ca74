#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "ai/acting_player.hpp"

namespace civrules::ai {

/// What a march may do on each tile. Each is looked up once, for all the marches that are planned
/// together, so it must not be kept past a command.
class MarchTerrain {
 public:
  enum class Passage : std::uint8_t { unasked, closed, unknown, ends, leads_on };

  /// A march ends at a stranger's city, and at the border of a nation at peace that is no victim.
  MarchTerrain(const ActingPlayer& player, UnitClassId walker)
      : player_(player),
        walker_(walker),
        passages_(static_cast<std::size_t>(player.view.grid().size())) {}

  const MapGrid& grid() const { return player_.view.grid(); }
  Passage operator[](TileId tile) {
    return passages_[tile] != Passage::unasked ? passages_[tile] : passages_[tile] = look_up(tile);
  }

 private:
  Passage look_up(TileId tile) const;

  const ActingPlayer& player_;
  UnitClassId walker_;
  IdVector<TileId, Passage> passages_;
};

/// The steps over land from some tiles to all others, as far as the player knows the map. It is
/// much quicker than a path search, since it ignores units and what a step costs.
class MarchDistances {
 public:
  /// If `wanted` has any tiles, the search stops once it has come to them all, and then only they
  /// may be asked about.
  MarchDistances(MarchTerrain& terrain, std::span<const TileId> starts, int furthest,
                 std::span<const TileId> wanted = {});

  /// Nothing if the tile is not reached.
  std::optional<int> operator[](TileId tile) const {
    return steps_[tile] < blocked ? std::optional<int>(steps_[tile]) : std::nullopt;
  }

 private:
  static constexpr std::uint8_t blocked = 254;
  static constexpr std::uint8_t unvisited = 255;

  IdVector<TileId, std::uint8_t> steps_;
};

}  // namespace civrules::ai
