#pragma once

#include <span>
#include <utility>
#include <vector>

#include "author/diff/rule_graph.hpp"

namespace civrules::author {

/// Which nodes of the old rules are which of the new.
struct RulePairing {
  std::vector<std::pair<RuleNodeId, RuleNodeId>> pairs;
  std::vector<RuleNodeId> removed;
  std::vector<RuleNodeId> added;
};

/// Pairs nodes of the same kind and name.
RulePairing pair_by_name(const RuleGraph& before, std::span<const RuleNodeId> old_nodes,
                         const RuleGraph& after, std::span<const RuleNodeId> new_nodes);
/// Pairs the nodes that do the same, and then those that are most alike. Standing effects that were
/// only split or merged are left out.
RulePairing pair_by_content(const RuleGraph& before, std::span<const RuleNodeId> old_nodes,
                            const RuleGraph& after, std::span<const RuleNodeId> new_nodes);

}  // namespace civrules::author
