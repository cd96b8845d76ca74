#include "author/lint/reasoner.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/conditions/slots_read.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;

/// Why Freeciv never gives the answer that is claimed. Empty if it may.
std::string_view oddity_of(const Ruleset& rules, const Claim& claim) {
  const Requirement& test = claim.test;
  const bool is_around = test.range == Range::cardinal || test.range == Range::adjacent;
  if (claim.present && is_around && (test.kind == Kind::building || test.kind == Kind::site)) {
    return "no building is ever found at that range";
  }
  if (claim.present && test.kind == Kind::building && test.range != Range::local &&
      rules.buildings[test.as<BuildingId>()].flags.contains(BuildingFlag::gold)) {
    return "it is never finished";
  }
  if (test.kind == Kind::min_techs &&
      (test.range == Range::team || test.range == Range::alliance)) {
    return "techs are not counted at that range";
  }
  if (claim.present && test.kind == Kind::min_techs && test.range == Range::world &&
      test.value >= std::ssize(rules.techs)) {
    return "the ruleset has fewer techs";
  }
  if (!claim.present && test.range == Range::trade_route && rules.semantics.routes_leave_maybe &&
      (test.kind == Kind::min_culture || test.kind == Kind::min_foreign_pct)) {
    return "at that range the test never gives no";
  }
  if (!claim.present && test.kind == Kind::tech && test.range != Range::local &&
      test.as<TechId>() == tech_none) {
    return "everybody knows that tech";
  }
  return "";
}

bool is_extra_on_tile(const Claim& claim) {
  return claim.present && claim.test.kind == Kind::extra && claim.test.range == Range::tile;
}

bool exclude_each_other(const Ruleset& rules, ExtraId a, ExtraId b) {
  constexpr BitSet only_resource{ExtraCause::resource};
  return a != b &&
         (rules.extras[a].conflicts.contains(b) ||
          (rules.extras[a].causes == only_resource && rules.extras[b].causes == only_resource));
}

/// Whether the claims differ only in ways that need no knowledge of the ruleset to tell apart.
bool are_of_one_kind(const Claims& claims) {
  // A unit, a tile, a player or a building has exactly one of each of these.
  constexpr BitSet single_valued{
      ValueKind::terrain, ValueKind::terrain_class, ValueKind::unit_type, ValueKind::unit_class,
      ValueKind::nation,  ValueKind::building,      ValueKind::genus};
  const Requirement& first = claims.front().test;
  return claims.size() > 1 && std::ranges::all_of(claims, [&](const Claim& claim) {
           return claim.test.kind == first.kind &&
                  (claim.test.value == first.value ||
                   single_valued.contains(info_of(first.kind).value));
         });
}

std::optional<Clash> find_plain_obstacle(const Ruleset& rules, const Claims& claims) {
  for (const Claim& claim : claims) {
    if (const std::string_view oddity = oddity_of(rules, claim); !oddity.empty()) {
      return Clash{.reason = std::string(oddity)};
    }
    for (const Claim& other : claims) {
      if (claim.present != other.present && have_same_test(claim, other)) {
        return Clash{};
      }
      if (is_extra_on_tile(claim) && is_extra_on_tile(other) &&
          exclude_each_other(rules, claim.test.as<ExtraId>(), other.test.as<ExtraId>())) {
        return Clash{.reason = "no tile has both"};
      }
    }
  }
  return std::nullopt;
}

/// Whether a test of another domain can rule out some members of this one, at the same range.
bool narrows(const Requirement& test, MemberKind members) {
  if (members == MemberKind::terrain) {
    return test.kind == Kind::extra;
  }
  return members == MemberKind::unit_type &&
         (test.kind == Kind::min_veteran || test.kind == Kind::min_hit_points ||
          test.kind == Kind::unit_state);
}

}  // namespace

/// Whether no member is what `anchor` asks for, given what the other claims say of that member.
bool Reasoner::lacks_member(MemberDomain domain, const Claim& anchor, const Claims& claims,
                            bool owns_city) const {
  const bool is_one = sees_one(domain, anchor.test);
  if (anchor.test.kind == Kind::none || anchor.test.kind == Kind::undecided ||
      !(anchor.present || is_one)) {
    return false;
  }
  Claims binding;
  std::ranges::copy_if(claims, std::back_inserter(binding), [&](const Claim& claim) {
    const bool is_of_domain = domain_of(claim.test, doubtful_) == domain;
    if (claim.present && &claim != &anchor) {
      return is_one && claim.test.range == anchor.test.range &&
             (is_of_domain || (narrows(claim.test, domain.members) && doubtful_.empty()));
    }
    return &claim == &anchor ||
           (is_of_domain && sees_all_of(rules_, claim.test, anchor.test, owns_city));
  });
  return std::ranges::none_of(members_of(rules_, domain, binding), [&](std::int64_t member) {
    return std::ranges::all_of(binding, [&](const Claim& claim) {
      return passes(rules_, domain, member, claim.test) != (claim.present ? Truth::no : Truth::yes);
    });
  });
}

std::optional<Clash> Reasoner::find_lack_of_members(const Claims& claims, bool owns_city) const {
  for (const Claim& anchor : claims) {
    MemberDomain domain = domain_of(anchor.test, doubtful_);
    bool is_lacking = lacks_member(domain, anchor, claims, owns_city);
    if (!is_lacking && anchor.present && narrows(anchor.test, MemberKind::unit_type) &&
        doubtful_.empty()) {
      domain = {MemberKind::unit_type};
      is_lacking = lacks_member(domain, anchor, claims, owns_city);
    }
    if (is_lacking) {
      const std::string_view noun = are_of_one_kind(claims) ? "" : noun_for(domain.members);
      return Clash{.reason = noun.empty() ? "" : fmt::format("the ruleset has no such {}", noun)};
    }
  }
  return std::nullopt;
}

/// An obsolete building counts as absent.
std::optional<Clash> Reasoner::find_obsolescence(const Claims& claims, bool owns_city) const {
  for (const Claim& claim : claims) {
    if (!claim.present || claim.test.kind != Kind::building) {
      continue;
    }
    const Building& building = rules_.buildings[claim.test.as<BuildingId>()];
    for (const Claims& way : ways_of(building.obsolete_by)) {
      // Obsolescence is tested in a context of its own, which shares only the player and the city
      // with that of the claims.
      if (way.size() != 1 || way.front().test.range < Range::city ||
          !Slots{Slot::player, Slot::city}.includes(slots_read(way.front().test))) {
        continue;
      }
      Claims unobsolete = claims;
      unobsolete.push_back(way.front().opposite());
      if (find_lack_of_members(unobsolete, owns_city) &&
          !find_lack_of_members({unobsolete.back()}, owns_city)) {
        return Clash{.reason = fmt::format("{} makes \"{}\" obsolete",
                                           describe(rules_, way.front()), building.name),
                     .cause = way.front().span};
      }
    }
  }
  return std::nullopt;
}

std::optional<Clash> Reasoner::find_obstacle(const Claims& claims, bool owns_city) const {
  auto clash = find_plain_obstacle(rules_, claims);
  clash = clash ? clash : find_lack_of_members(claims, owns_city);
  return clash ? clash : find_obsolescence(claims, owns_city);
}

std::optional<Clash> Reasoner::refute(Claims claims, bool owns_city) const {
  auto clash = find_obstacle(claims, owns_city);
  for (auto spared = std::ssize(claims) - 1; clash && spared >= 0; --spared) {
    Claims fewer = claims;
    fewer.erase(fewer.begin() + spared);
    if (auto smaller = find_obstacle(fewer, owns_city)) {
      clash = std::move(smaller);
      claims = std::move(fewer);
    }
  }
  if (clash) {
    clash->claims = std::move(claims);
  }
  return clash;
}

std::vector<Clash> Reasoner::refute_all(const std::vector<Claims>& ways, bool owns_city) const {
  std::vector<Clash> clashes;
  for (const Claims& way : ways) {
    auto clash = refute(way, owns_city);
    if (!clash) {
      return {};
    }
    clashes.push_back(std::move(*clash));
  }
  return clashes;
}

bool Reasoner::implies(const Claim& first, const Claim& second, bool owns_city) const {
  const auto clash = refute({first, second.opposite()}, owns_city);
  return clash && clash->claims.size() == 2;
}

std::string describe(const Ruleset& rules, const Clash& clash) {
  std::vector<std::string> claims;
  for (const Claim& claim : clash.claims) {
    claims.push_back(describe(rules, claim));
  }
  return fmt::format("{} {}{}{}", join_list(claims, "and"),
                     claims.size() == 1 ? "cannot hold" : "cannot hold together",
                     clash.reason.empty() ? "" : ", as ", clash.reason);
}

}  // namespace civrules::author::lint
