#pragma once

#include "author/diff/rule_changes.hpp"

namespace civrules::author {

/// The Lua files that differ in more than comments and layout.
std::vector<RuleChange> compare_scripts(ComparedRuleset& before, ComparedRuleset& after);

}  // namespace civrules::author
