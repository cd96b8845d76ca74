#pragma once

#include <map>
#include <set>
#include <utility>

#include "author/export/unsupported_rules.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author {

/// The event effects and discoveries that the script leaves out, and what other rules can no longer
/// rely on as a result. A rule that tests such a thing would come out looser than it was written,
/// or could never apply.
class LeftOutRules {
 public:
  explicit LeftOutRules(const Ruleset& rules) : rules_(rules) {}

  std::set<EventEffectId> effects;
  std::set<DiscoveryId> discoveries;

  /// Call it after a change to those sets.
  void find_consequences();
  /// Adds a problem if the test is one to rely on no longer. `wanted` is the answer that helps the
  /// rule to apply.
  void check(const Requirement& test, bool wanted, Span place, ExportProblems& problems) const;
  /// The same for each test of a condition that must hold.
  void check(const Condition& condition, ExportProblems& problems, bool wanted = true) const;

 private:
  /// How the rules give or take one thing, such as a variable or a building, or fire one event.
  struct Changes {
    bool is_given = false;
    bool lost_a_giver = false;
    bool lost_another_change = false;
  };

  void note(RequirementValueKind kind, int id, bool gives, bool is_kept);
  void note(const Outcome& outcome, bool is_kept);
  void note(DiscoveryId id);

  const Ruleset& rules_;
  std::map<std::pair<RequirementValueKind, int>, Changes> changes_;
};

}  // namespace civrules::author
