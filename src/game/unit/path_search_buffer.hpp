#pragma once

#include <cstdint>
#include <vector>

#include "engine/world_facts.hpp"

namespace civrules::game {

/// The working memory of a path search, reused between searches. A node is valid only if its stamp
/// equals the buffer's, so a new search need not clear the nodes.
struct PathSearchBuffer {
  /// Whether and how the moving unit can enter a tile.
  enum class Access : std::uint8_t { closed, open, unknown, boarding, hostile };

  struct Node {
    std::uint32_t stamp = 0;
    int cost = 0;
    TileId from;
    /// The tile as the unit's owner knows it.
    TerrainWithExtrasId ground;
    PlayerId owner;
    bool has_city = false;
    Access access = Access::closed;
    bool settled = false;
  };

  IdVector<TileId, Node> nodes;
  /// A heap. Each entry has a priority in its upper half, and a tile's number in the lower.
  std::vector<std::uint64_t> frontier;
  std::uint32_t stamp = 0;
};

}  // namespace civrules::game
