#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "ai/acting_player.hpp"

namespace civrules::ai {

/// The steps over land from some tiles to all others, as far as the player knows the map. It is
/// much quicker than a path search, since it ignores units and what a step costs.
class MarchDistances {
 public:
  /// A march ends at a stranger's city, and at the border of a nation at peace that is no victim.
  MarchDistances(const ActingPlayer& player, UnitClassId walker, std::span<const TileId> starts,
                 int furthest);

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
