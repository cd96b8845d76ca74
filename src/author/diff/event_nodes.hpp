#pragma once

#include "author/diff/rule_graph.hpp"

namespace civrules::author {

/// Adds a node for each event effect, outcome, target, choice and option.
void add_event_nodes(const Ruleset& rules, std::span<const load::RulesPackage> packages,
                     RuleGraph& graph);

}  // namespace civrules::author
