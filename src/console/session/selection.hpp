#pragma once

#include <vector>

#include "command/subject_name_resolver.hpp"
#include "game/view.hpp"

namespace civrules::console {

/// The unit in focus, the current city and the centre of the map. A command that names no unit or
/// city applies to these.
class ConsoleSelection {
 public:
  /// The unit and the city are null if there is none.
  UnitId unit() const { return unit_; }
  CityId city() const { return city_; }
  /// The tile at the centre of the map.
  TileId centre() const { return centre_; }

  /// How many units need orders, and have not been skipped.
  int count_waiting(const game::View& view) const;

  void select(const game::View& view, UnitId unit);
  void select(CityId city) { city_ = city; }
  void look_at(TileId tile) { centre_ = tile; }

  /// Moves the unit in focus to the back of the queue, and selects the next.
  void postpone(const game::View& view);
  /// Passes over the unit in focus for the rest of the turn, and selects the next.
  void skip(const game::View& view);
  /// Call this whenever the game has changed. With `move_on`, a unit that needs no orders loses the
  /// focus.
  void update(const game::View& view, bool move_on);

  /// Resolves the names in a command: the selected unit and city are implied, and city names are
  /// places. `with_directions` adds "n", "ne" and so on for the tiles around the unit, or around
  /// the centre of the map if no unit is in focus.
  command::SubjectNameResolver scope(const game::View& view, bool with_directions) const;

 private:
  bool is_waiting(const game::View& view, UnitId unit) const;
  UnitId nearest_waiting(const game::View& view) const;

  UnitId unit_;
  /// The unit's tile at the last update. The map is centred on the unit only when it moves.
  TileId unit_tile_;
  CityId city_;
  /// Detects a newly gained city, which becomes the current one.
  std::size_t city_count_ = 0;
  TileId centre_{0};
  int turn_ = -1;
  std::vector<UnitId> skipped_;
  /// In the order in which they were postponed.
  std::vector<UnitId> postponed_;
};

}  // namespace civrules::console
