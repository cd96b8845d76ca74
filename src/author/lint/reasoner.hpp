#pragma once

#include <optional>
#include <string>

#include "author/lint/member_domains.hpp"

namespace civrules::author::lint {

/// Claims that cannot all be met.
struct Clash {
  /// None of them can be spared.
  Claims claims;
  /// What in the rules stands in the way. Empty if the claims alone do.
  std::string reason;
  /// Where the rules say so, if that is in one place.
  Span cause;
};

/// Proves from a ruleset's data that claims cannot be met together. It finds no clash where some
/// game could meet them, even one in which techs were stolen or buildings given out of order.
class Reasoner {
 public:
  /// The rules must outlive it. Nothing is concluded from the definitions of a `doubtful` kind of
  /// member.
  Reasoner(const Ruleset& rules, MemberKinds doubtful) : rules_(rules), doubtful_(doubtful) {}

  const Ruleset& rules() const { return rules_; }

  /// `owns_city`: the city that the claims are about is their player's.
  std::optional<Clash> refute(Claims claims, bool owns_city) const;
  /// A clash for each way, or nothing if any way is open.
  std::vector<Clash> refute_all(const std::vector<Claims>& ways, bool owns_city) const;
  /// Whether `second` is met wherever `first` is, and would not be met everywhere in any case.
  bool implies(const Claim& first, const Claim& second, bool owns_city) const;

 private:
  std::optional<Clash> find_obstacle(const Claims& claims, bool owns_city) const;
  std::optional<Clash> find_lack_of_members(const Claims& claims, bool owns_city) const;
  bool lacks_member(MemberDomain domain, const Claim& anchor, const Claims& claims,
                    bool owns_city) const;
  std::optional<Clash> find_obsolescence(const Claims& claims, bool owns_city) const;

  const Ruleset& rules_;
  MemberKinds doubtful_;
};

/// Such as `UnitFlag "Spy" (Local) cannot hold, as the ruleset has no such unit type`.
std::string describe(const Ruleset& rules, const Clash& clash);

}  // namespace civrules::author::lint
