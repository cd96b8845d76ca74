#pragma once

#include <map>
#include <string>
#include <utility>

#include "rules/definition_kinds.hpp"

namespace civrules::author {

/// The former name of each thing that has been renamed, by its kind and its new name.
using FormerNames = std::map<std::pair<std::string, std::string>, std::string>;

/// Gives the things of `before` the names that they have in `after`, so that the rules which name
/// them do not count as changed. Another spelling of the same name is not among those returned.
FormerNames adopt_new_names(Ruleset& before, Ruleset after);

}  // namespace civrules::author
