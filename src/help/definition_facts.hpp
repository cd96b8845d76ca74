#pragma once

#include "help/article.hpp"
#include "mechanics/tables.hpp"

namespace civrules::help {

/// Adds what the thing's own definition says: its numbers, and what it needs.
void add_own_facts(const Ruleset& rules, const RulesetTables& tables, DefinitionRef thing,
                   Article& article);

}  // namespace civrules::help
