#pragma once

#include <variant>
#include <vector>

#include "rules/ruleset.hpp"

namespace civrules {

/// A rule that is evaluated in the course of testing a requirement: the total of an effect type, a
/// building's `obsolete_by`, or the `reqs` of goods.
using NestedRule = std::variant<EffectType, BuildingId, GoodsId>;

/// The rules that the requirement itself evaluates, without those that they evaluate in turn.
std::vector<NestedRule> nested_rules(const Ruleset& rules, const Requirement& test);

/// Numbers such rules from 0, as nodes of a graph: effect types, then buildings, then goods.
std::size_t number_of(const Ruleset& rules, NestedRule rule);
inline std::size_t nested_rule_count(const Ruleset& rules) {
  return effect_type_count + rules.buildings.size() + rules.goods.size();
}

}  // namespace civrules
