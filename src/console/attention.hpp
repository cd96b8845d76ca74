#pragma once

#include <vector>

#include "command/name_scope.hpp"
#include "game/view.hpp"

namespace civrules::console {

/// What the player is looking at, and so what a short command is for.
class Attention {
 public:
  /// Each may be nothing.
  UnitId unit() const { return unit_; }
  CityId city() const { return city_; }
  /// The middle of the map.
  TileId centre() const { return centre_; }

  void select(const game::View& view, UnitId unit);
  void select(CityId city) { city_ = city; }
  void look_at(TileId tile) { centre_ = tile; }

  /// Comes back to the unit in focus after all the others.
  void postpone(const game::View& view);
  /// Does not come back to it this turn.
  void skip(const game::View& view);
  /// After the game has changed. With `move_on`, a unit that needs no orders loses the focus.
  void update(const game::View& view, bool move_on);

  /// With the unit and the city implied. Cities are places; and so, `with_bearings`, are the tiles
  /// around the unit, or without one around the middle of the map.
  command::NameScope scope(const game::View& view, bool with_bearings) const;

 private:
  UnitId nearest_waiting(const game::View& view) const;

  UnitId unit_;
  /// Where it last stood. The map follows it only when it moves.
  TileId unit_tile_;
  CityId city_;
  /// A city that is gained becomes the current one.
  std::size_t city_count_ = 0;
  TileId centre_{0};
  int turn_ = -1;
  std::vector<UnitId> skipped_;
  /// The longest postponed first.
  std::vector<UnitId> postponed_;
};

}  // namespace civrules::console
