#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "author/lint/claims.hpp"
#include "engine/evaluate.hpp"

// A requirement looks through its range for a member that passes it: a unit type, a terrain, a
// number. The ruleset says which members there can be, and which tests each of them passes.

namespace civrules::author::lint {

enum class Sort : std::uint8_t {
  unit_type,
  terrain,
  extra,
  building,
  tech,
  nation,
  /// One of a list of names, such as a government.
  name,
  number,
  /// Something that only is so or is not.
  fact
};
using Sorts = BitSet<Sort>;

/// What requirements have in common if they look at the same members.
struct Subject {
  Sort sort = Sort::fact;
  /// These two tell apart the subjects of the last three sorts.
  RequirementKind kind = RequirementKind::none;
  std::int32_t value = 0;

  bool operator==(const Subject&) const = default;
};

/// The definitions of a `doubtful` sort had errors, so nothing is concluded from them.
Subject subject_of(const Requirement& test, Sorts doubtful);
/// Such as "unit type". Empty if the members are no definitions.
std::string_view noun_for(Sort sort);

/// Enough of the subject's members to stand for all, as far as these claims can tell them apart.
std::vector<std::int64_t> members_of(const Ruleset& rules, Subject subject, const Claims& claims);
/// Maybe if it takes more than the member to say.
Truth passes(const Ruleset& rules, Subject subject, std::int64_t member, const Requirement& test);

/// Whether the range of the test holds just one member.
bool sees_one(Subject subject, const Requirement& test);
/// Whether `wide` sees every member that `narrow` sees. `owns_city`: the context's city is its
/// player's.
bool sees_all_of(const Requirement& wide, const Requirement& narrow, bool owns_city);

}  // namespace civrules::author::lint
