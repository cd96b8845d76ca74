#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <tuple>

namespace civrules::console {

/// How many rows a key or the wheel moves by, in a list that shows `page` rows. Nothing for any
/// other key.
inline std::optional<int> rows_moved_by(std::string_view key, int page) {
  constexpr int all_the_way = 1'000'000;
  constexpr int wheel = 3;
  for (const auto& [up, down, rows] :
       {std::tuple("Up", "Down", 1), std::tuple("PageUp", "PageDown", std::max(page - 1, 1)),
        std::tuple("Home", "End", all_the_way), std::tuple("WheelUp", "WheelDown", wheel)}) {
    if (key == up || key == down) {
      return key == up ? -rows : rows;
    }
  }
  return std::nullopt;
}

}  // namespace civrules::console
