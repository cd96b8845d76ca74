#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/definitions/actions.hpp"
#include "rules/dialect.hpp"

// The actions that Freeciv added after 3.0.

namespace civrules::load {

/// The action of this name in the dialect, if it has one. Ignores case.
std::optional<ActionType> later_action(std::string_view name, Dialect dialect);
/// The names of all those that the dialect has.
std::vector<std::string> later_action_names(Dialect dialect);

/// The key of `[actions]` for an option of any action, such as `nuke_city_min_range`.
std::string option_key_of(const ActionType& action, std::string_view suffix);

}  // namespace civrules::load
