#pragma once

#include <string_view>
#include <vector>

#include "rules/conditions/requirement.hpp"

namespace civrules::load {

/// The flags of one family that the server of 3.0, 3.1 or 3.2 has built in. `nothing` stands for
/// the roles of units.
std::vector<std::string_view> stock_flag_names(RequirementValueKind family, Dialect version);

}  // namespace civrules::load
