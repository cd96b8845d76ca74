#pragma once

#include <cstdint>

#include "rules/enum_names.hpp"

namespace civrules {

/// What news is about, for a turn's summary to group by. `event` comes from the ruleset's rules.
/// Saved games store the number, so add new ones at the end.
enum class NewsCategory : std::uint8_t {
  event,
  discovery,
  city,
  unit,
  combat,
  research,
  politics,
  world,
  chat,
};
template <>
inline constexpr auto names_of<NewsCategory> = name_list(
    "event", "discovery", "city", "unit", "combat", "research", "politics", "world", "chat");

}  // namespace civrules
