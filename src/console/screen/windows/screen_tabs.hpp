#pragma once

#include <span>

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// One of the screens that Tab steps through.
struct ScreenTab {
  std::string_view name;
  std::string_view key;
  /// The one that Freeciv has for it. Many terminals keep some of these for themselves.
  std::string_view function_key;
  void (*open)(ScreenContext& screen);
};

/// The first is the map, which is always open.
std::span<const ScreenTab> screen_tabs();

}  // namespace civrules::console
