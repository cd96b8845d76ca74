#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "author/lint/logic/constraints.hpp"
#include "engine/conditions/evaluate.hpp"

// How `check` reasons about requirements. A requirement searches its range for a member that passes
// it: a unit type, a terrain, a number. The ruleset says which members can exist, and which tests
// each of them passes. So requirements contradict each other if no possible member passes them all.

namespace civrules::author::lint {

/// What a requirement searches its range for.
enum class RangeMemberKind : std::uint8_t {
  unit_type,
  terrain,
  extra,
  building,
  tech,
  nation,
  /// One of a list of names, such as a government.
  name,
  number,
  /// Something that is just true or false, and unrelated to anything else.
  boolean
};
using RangeMemberKinds = BitSet<RangeMemberKind>;

/// A set of members. Requirements can contradict each other only if they have the same domain.
struct RangeMemberDomain {
  RangeMemberKind members = RangeMemberKind::boolean;
  /// These two tell the domains of names, numbers and booleans apart: which type of requirement it
  /// is, and which variable or the like it names.
  RequirementKind kind = RequirementKind::none;
  std::int32_t value = 0;

  bool operator==(const RangeMemberDomain&) const = default;
};

/// `unreliable` are the kinds whose definitions had errors. A test of one counts as a boolean, so
/// that nothing is concluded from those definitions.
RangeMemberDomain domain_of(const Requirement& test, RangeMemberKinds unreliable);
/// Such as "unit type". Empty if the members are not definitions.
std::string_view noun_for(RangeMemberKind members);

/// A sample of the domain's members, with one for each case that these constraints can tell apart.
std::vector<std::int64_t> members_of(const Ruleset& rules, RangeMemberDomain domain,
                                     const RequirementConstraints& constraints);
/// Whether the member passes the test. Maybe if the answer depends on more than the member.
Truth passes(const Ruleset& rules, RangeMemberDomain domain, std::int64_t member,
             const Requirement& test);

/// Whether the range of the test holds just one member.
bool range_has_one_member(RangeMemberDomain domain, const Requirement& test);
/// Whether the range of `wide` holds every member that the range of `narrow` does. `owns_city` says
/// that the context's city belongs to the context's player.
bool range_includes(const Ruleset& rules, const Requirement& wide, const Requirement& narrow,
                    bool owns_city);

}  // namespace civrules::author::lint
