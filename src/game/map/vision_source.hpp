#pragma once

#include <optional>

#include "engine/context.hpp"

namespace civrules::game {

/// The area that a unit, city or base lets its owner see. Each radius is squared, and negative for
/// no vision.
struct VisionSource {
  PlayerId owner;
  TileId tile;
  int main_sq = -1;
  int stealth_sq = -1;
  /// Only a base has one of its own. Anything else sees as far as on the stealth layer.
  std::optional<int> subsurface_sq;

  bool operator==(const VisionSource&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("owner", self.owner);
    visit("tile", self.tile);
    visit("main_sq", self.main_sq);
    visit("stealth_sq", self.stealth_sq);
    visit("subsurface_sq", self.subsurface_sq);
  }
};

}  // namespace civrules::game
