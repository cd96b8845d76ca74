#pragma once

#include <optional>
#include <string>

#include "author/lint/logic/member_domains.hpp"

namespace civrules::author::lint {

/// Constraints that cannot all be met.
struct Contradiction {
  /// A minimal set: without any one of them, no contradiction is found.
  RequirementConstraints constraints;
  /// The fact of the ruleset that causes it. Empty if the constraints contradict each other under
  /// any rules.
  std::string reason;
  /// Where the rules say so, if that is in one place.
  Span cause;
};

/// Proves from a ruleset's data that constraints cannot be met together. It never finds a
/// contradiction if some game could meet them, even one in which techs were stolen or buildings
/// given out of order.
class ContradictionProver {
 public:
  /// The rules must outlive it. Nothing is concluded from the definitions of an `unreliable` kind
  /// of member.
  ContradictionProver(const Ruleset& rules, RangeMemberKinds unreliable)
      : rules_(rules), unreliable_(unreliable) {}

  const Ruleset& rules() const { return rules_; }

  /// Returns a contradiction among the constraints, if it can prove one. `owns_city` says that the
  /// context's city belongs to the context's player.
  std::optional<Contradiction> refute(RequirementConstraints constraints, bool owns_city) const;
  /// A contradiction for each alternative. Empty if any alternative may hold.
  std::vector<Contradiction> refute_all(const std::vector<RequirementConstraints>& alternatives,
                                        bool owns_city) const;
  /// Whether `second` is met wherever `first` is. False if `first` is never met or `second` always
  /// is.
  bool implies(const RequirementConstraint& first, const RequirementConstraint& second,
               bool owns_city) const;

 private:
  std::optional<Contradiction> find_contradiction(const RequirementConstraints& constraints,
                                                  bool owns_city) const;
  std::optional<Contradiction> find_missing_member(const RequirementConstraints& constraints,
                                                   bool owns_city) const;
  bool lacks_member(RangeMemberDomain domain, const RequirementConstraint& anchor,
                    const RequirementConstraints& constraints, bool owns_city) const;
  std::optional<Contradiction> find_obsolescence(const RequirementConstraints& constraints,
                                                 bool owns_city) const;

  const Ruleset& rules_;
  RangeMemberKinds unreliable_;
};

/// Such as `UnitFlag "Spy" (Local) cannot hold, as the ruleset has no such unit type`.
std::string describe(const Ruleset& rules, const Contradiction& contradiction);

}  // namespace civrules::author::lint
