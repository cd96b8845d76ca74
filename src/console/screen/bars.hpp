#pragma once

#include <span>

#include "console/screen/screen_context.hpp"

// The rows at the top and the bottom of the screen. Those that can be clicked return their buttons.

namespace civrules::console {

/// A place where a click stands for a key.
struct KeyButton {
  Rect area;
  std::string key;
};

/// The empire's state. `remark` is put at the right.
void draw_status_bar(const ScreenContext& screen, std::string_view remark, Canvas& canvas,
                     Rect row);
/// The names of the screens. `current` is an index into screen_tabs().
std::vector<KeyButton> draw_tab_bar(std::optional<std::size_t> current, Canvas& canvas, Rect row);
/// The bindings that have a label, as far as they fit. The last is always shown.
std::vector<KeyButton> draw_key_bar(std::span<const KeyBinding> bindings, Canvas& canvas, Rect row);

}  // namespace civrules::console
