#pragma once

#include <span>

#include "console/screen/map/unit_group.hpp"

namespace civrules::console {

/// A key that gives the selected units an order. They are Freeciv's.
struct UnitKey {
  std::string_view key;
  /// For the bottom row, while the unit in focus could obey. Empty for a rare order.
  std::string_view label;
  std::string_view help;
  game::Command (*command_for)(const game::View& view, UnitId unit);
};

std::span<const UnitKey> unit_keys();
/// Those keys, and the ones that open a menu for the group, which must not be empty.
std::vector<KeyBinding> unit_bindings(ScreenContext& screen, UnitGroup& group);

}  // namespace civrules::console
