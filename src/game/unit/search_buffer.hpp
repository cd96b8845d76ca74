#pragma once

#include <cstdint>
#include <vector>

#include "engine/context.hpp"

namespace civrules::game {

/// The memory of one path search, which the game lends out again and again. A node counts only if
/// it bears the present stamp, so that starting a search clears nothing.
struct SearchBuffer {
  /// What a tile is to the traveller.
  enum class Access : std::uint8_t { closed, open, unknown, boarding, hostile };

  struct Node {
    std::uint32_t stamp = 0;
    int cost = 0;
    TileId from;
    Access access = Access::closed;
    bool settled = false;
  };

  IdVector<TileId, Node> nodes;
  /// A heap. Each entry has a priority in its upper half, and a tile's number in the lower.
  std::vector<std::uint64_t> frontier;
  std::uint32_t stamp = 0;
};

}  // namespace civrules::game
