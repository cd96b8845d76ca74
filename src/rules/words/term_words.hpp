#pragma once

#include <string_view>

#include "rules/conditions/requirement.hpp"
#include "rules/definitions/flags.hpp"

// A player's words for the terms and flags that are built in.

namespace civrules {

/// What goes in the place of the name column in the requirement's phrase. Empty if the name itself
/// will do.
std::string_view term_in_words(const Requirement& requirement, bool present);

/// Each gives what a thing with the flag does. It is empty for a ruleset's own flag, and for one
/// that means nothing to a player.
std::string_view flag_in_words(UnitFlag flag);
std::string_view flag_in_words(UnitClassFlag flag);
std::string_view flag_in_words(TerrainFlag flag);
std::string_view flag_in_words(ExtraFlag flag);
std::string_view flag_in_words(TechFlag flag);
std::string_view flag_in_words(BuildingFlag flag);

}  // namespace civrules
