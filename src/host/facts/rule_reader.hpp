#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/facts/required_facts.hpp"
#include "rules/conditions/nested_rules.hpp"
#include "rules/ruleset.hpp"

namespace civrules::host {

/// One place where a rule reads a fact that only a host can supply.
struct FactUse {
  std::string_view fact;
  Span span;
  /// Which setting or quantity it is, or -1 for other facts.
  int named = -1;
};

/// Collects what some parts of rules read. It does not follow them into other rules.
class RuleReader {
 public:
  /// A rule that is evaluated along the way.
  struct Nested {
    NestedRule rule;
    /// Whether it is evaluated for things other than the context's.
    bool is_wide = false;
  };

  /// A cell's quantities come from its tile if the world has a map, and otherwise from facts about
  /// its city.
  explicit RuleReader(const Ruleset& rules, bool with_map = true)
      : rules_(rules), with_map_(with_map) {}

  /// `adjacent` is for a test of the cells around a city.
  void read(const Condition& condition, bool adjacent = false);
  void read(const Formula& formula, Span span);
  void read(const ComparedFormula& sides, Span span);
  void read(const MessageTemplate& text, Span span);
  void read(const Discovery& discovery);
  /// `facts` has spaces between the names.
  void note(std::string_view facts, Span span, Range range = Range::local);
  void note(ContextSlots parts);

  std::vector<FactUse> uses;
  Needs needs;
  std::vector<Nested> nested;
  /// The targets whose candidates a formula counts.
  std::vector<EventTargetId> counted;

 private:
  void note(Setting setting, Span span);
  void note(CellQuantityId quantity, bool adjacent, Span span);
  void read(const Requirement& test, bool adjacent, Span span);
  void read_name(const Requirement& test, bool adjacent, Span span);
  void read(const DiscoveryFactor& factor);
  void read(const CityKnowledge& knowledge, Span span);
  void read(MessagePlaceholder placeholder, Span span);

  const Ruleset& rules_;
  bool with_map_;
};

/// The facts that a test of the relation reads, with spaces between them.
std::string_view facts_of(DiplomaticRelation relation);

}  // namespace civrules::host
