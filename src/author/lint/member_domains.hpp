#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "author/lint/claims.hpp"
#include "engine/conditions/evaluate.hpp"

// How `check` reasons about requirements. A requirement searches its range for a member that passes
// it: a unit type, a terrain, a number. The ruleset says which members can exist, and which tests
// each of them passes. So requirements clash if no member that can exist would pass them all.

namespace civrules::author::lint {

/// What a requirement searches its range for.
enum class MemberKind : std::uint8_t {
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
using MemberKinds = BitSet<MemberKind>;

/// A set of members. Requirements can clash only if they have the same domain.
struct MemberDomain {
  MemberKind members = MemberKind::boolean;
  /// These two tell the domains of names, numbers and booleans apart: which type of requirement it
  /// is, and which variable or the like it names.
  RequirementKind kind = RequirementKind::none;
  std::int32_t value = 0;

  bool operator==(const MemberDomain&) const = default;
};

/// `doubtful` are the kinds whose definitions had errors. A test of one counts as a boolean, so
/// that nothing is concluded from those definitions.
MemberDomain domain_of(const Requirement& test, MemberKinds doubtful);
/// Such as "unit type". Empty if the members are not definitions.
std::string_view noun_for(MemberKind members);

/// Enough of the domain's members to stand for all, as far as these claims can tell them apart.
std::vector<std::int64_t> members_of(const Ruleset& rules, MemberDomain domain,
                                     const Claims& claims);
/// Whether the member passes the test. Maybe if the answer depends on more than the member.
Truth passes(const Ruleset& rules, MemberDomain domain, std::int64_t member,
             const Requirement& test);

/// Whether the range of the test holds just one member.
bool sees_one(MemberDomain domain, const Requirement& test);
/// Whether the range of `wide` holds every member that the range of `narrow` does. `owns_city` says
/// that the context's city belongs to the context's player.
bool sees_all_of(const Ruleset& rules, const Requirement& wide, const Requirement& narrow,
                 bool owns_city);

}  // namespace civrules::author::lint
