#pragma once

#include "author/diff/rule_graph.hpp"

// What a Ruleset does not keep, such as graphics, is compared as it is written.

namespace civrules::author {

/// Tells each node its sections, and adds the keys that it lacks. A section that belongs to no node
/// gets one.
void add_written_entries(const Ruleset& rules, std::span<const load::RulesPackage> packages,
                         RuleGraph& graph);

/// Such as `{id new, type_by_name Warriors}`, whatever the order of the columns.
std::string row_as_written(const syntax::EntrySet& row);

}  // namespace civrules::author
