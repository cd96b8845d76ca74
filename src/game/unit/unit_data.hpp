#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/map/grid.hpp"
#include "game/map/vision_source.hpp"
#include "mechanics/unit/task.hpp"

namespace civrules::game {

/// What a unit does by itself, turn after turn.
enum class StandingOrder : std::uint8_t { none, go_to, explore, work };

/// The part of a unit's state that is not in the World.
struct UnitData {
  /// Empty unless someone named it.
  std::string name;
  PlayerId nationality;
  int fuel = 0;
  GoodsId goods;
  bool paradropped = false;
  /// Only scripts read it, so only a game that has scripts keeps it up to date.
  std::optional<Direction> facing;

  ExtraId activity_target;
  int activity_points = 0;
  /// The task that the unit left earlier this turn. It can resume it without losing progress.
  UnitTask interrupted;
  int interrupted_points = 0;

  StandingOrder order = StandingOrder::none;
  /// The remaining steps of its path, in reverse order.
  std::vector<TileId> path;
  /// Where it has met strangers since the order was given. Without these it would forget each as
  /// it passed out of sight, and walk to and fro between two of them.
  std::vector<TileId> strangers_met;
  /// What an automated worker will do at the end of its path.
  UnitTask plan;
  VisionSource sight;

  static void fields(auto& self, auto& visit) {
    visit("name", self.name);
    visit("nationality", self.nationality);
    visit("fuel", self.fuel);
    visit("goods", self.goods);
    visit("paradropped", self.paradropped);
    visit("activity_target", self.activity_target);
    visit("activity_points", self.activity_points);
    visit("interrupted", self.interrupted);
    visit("interrupted_points", self.interrupted_points);
    visit("order", self.order);
    visit("path", self.path);
    visit("plan", self.plan);
    visit("sight", self.sight);
    visit("facing", self.facing);
    visit("strangers_met", self.strangers_met);
  }
};

}  // namespace civrules::game
