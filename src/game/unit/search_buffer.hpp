#pragma once

#include <cstdint>
#include <vector>

#include "engine/context.hpp"

namespace civrules::game {

/// The memory of one path search, which the game lends out again and again. A node counts only if
/// it bears the present stamp, so that starting a search clears nothing.
struct SearchBuffer {
  struct Node {
    std::uint32_t stamp = 0;
    int cost = 0;
    TileId from;
    std::uint8_t access = 0;
    bool settled = false;
  };

  IdVector<TileId, Node> nodes;
  /// A heap of priorities above tile numbers.
  std::vector<std::uint64_t> frontier;
  std::uint32_t stamp = 0;
};

}  // namespace civrules::game
