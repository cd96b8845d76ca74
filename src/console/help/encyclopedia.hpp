#pragma once

#include <string_view>
#include <vector>

#include "console/text/layout.hpp"
#include "rules/ruleset.hpp"

// Help articles on a ruleset's techs, units and so on, generated from their definitions.

namespace civrules::console {

/// The titles of the buildings, units, governments and extras that have the given requirement.
std::vector<std::string> things_allowed_by(const Ruleset& rules, RequirementKind kind, int value);

/// The names that have an article, and the names of their kinds, such as "wonders".
std::vector<std::string_view> article_names(const Ruleset& rules);
/// Writes every article of that name. The name of a kind, such as "techs", lists its members.
void write_articles(const Ruleset& rules, std::string_view name, TextPage& page);

}  // namespace civrules::console
