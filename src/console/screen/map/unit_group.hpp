#pragma once

#include <functional>
#include <span>
#include <vector>

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// The units that the next order is for: the one in focus, and any that are selected with it.
class UnitGroup {
 public:
  explicit UnitGroup(ScreenContext& screen) : screen_(screen) {}

  /// The unit in focus comes first. Empty if there is none.
  const std::vector<UnitId>& units() const { return units_; }

  /// Follows the session's focus, and drops the units that are gone.
  void update();
  void select(std::vector<UnitId> units);
  /// Selects the unit in focus, and each of the player's others that passes the test.
  void select_where(const std::function<bool(UnitId)>& test);
  /// Adds the player's units on the tile, or takes them out if they are all in already.
  void toggle(TileId tile);

  /// Sends each unit that can obey it the command that is made for it. If none can, the first
  /// one's refusal is shown.
  void order(const std::function<game::Command(UnitId)>& command_for);
  /// Calls `act` with each unit that is still the player's; it returns whether the unit obeyed.
  /// Afterwards, those that need no more orders leave the group.
  void for_each(std::span<const UnitId> units, const std::function<bool(UnitId)>& act);
  void skip();
  void postpone();

 private:
  ScreenContext& screen_;
  std::vector<UnitId> units_;
};

std::vector<UnitId> own_units_at(const game::View& view, TileId tile);

}  // namespace civrules::console
