#pragma once

#include <memory>
#include <string>

#include "author/manual/site.hpp"

namespace civrules::author {

/// The odds of each unit against each, as HTML. Empty if the rules cannot be played, or no unit
/// fights.
std::string combat_table(const ManualSite& site, const std::shared_ptr<const Ruleset>& rules);

}  // namespace civrules::author
