#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "load/packages/package.hpp"
#include "rules/entries/rule_entries.hpp"

// A ruleset in the form in which it is compared with another.

namespace civrules::author {

using RuleNodeId = Id<struct RuleNode>;

/// How a node finds its counterpart in the other ruleset.
enum class RuleIdentity : std::uint8_t {
  /// By its kind and name.
  name,
  /// By what it does, as an effect does.
  content,
  /// Through the nodes that link to it, as an outcome does.
  links
};

/// A key that names other sections. Their names do not count, but what they do does.
struct RuleLink {
  std::string_view key;
  std::vector<RuleNodeId> nodes;
};

/// A definition, a section of parameters, or a rule.
struct RuleNode {
  std::string kind;
  std::string name;
  RuleIdentity identity = RuleIdentity::name;
  Span span;
  RuleEntries entries;
  /// Nodes of one kind have the same keys here, in the same order.
  std::vector<RuleLink> links;
  std::string description;
  /// The empty key stands for the node as a whole.
  std::set<std::string> cosmetic_keys;
  /// Where it is written.
  std::vector<const syntax::Section*> sections;
  /// A hash of its entries, and of those of the nodes that it links to.
  std::uint64_t signature = 0;

  /// Null if it has no such key.
  const RuleEntry* find(std::string_view key) const;
  /// Empty if it is written nowhere.
  std::string_view section_name() const { return sections.empty() ? "" : sections.front()->name; }
  Span span_of(std::string_view key) const;
};

using RuleGraph = IdVector<RuleNodeId, RuleNode>;

inline constexpr std::string_view effect_kind = "effect";
inline constexpr std::string_view enabler_kind = "action_enabler";
inline constexpr std::string_view parameters_kind = "parameters";
inline constexpr std::string_view setting_kind = "setting";

/// `other` is the ruleset that it will be compared with, which decides what can be compared.
RuleGraph rule_graph_of(const Ruleset& rules, std::span<const load::RulesPackage> packages,
                        const Ruleset& other);

}  // namespace civrules::author
