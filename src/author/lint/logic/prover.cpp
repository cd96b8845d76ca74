#include "author/lint/logic/prover.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/conditions/slots_read.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;

/// Why Freeciv never gives the answer that the constraint demands. Empty if it may.
std::string_view why_never_met(const Ruleset& rules, const RequirementConstraint& constraint) {
  const Requirement& test = constraint.test;
  const bool is_around = test.range == Range::cardinal || test.range == Range::adjacent;
  if (constraint.present && is_around && (test.kind == Kind::building || test.kind == Kind::site)) {
    return "no building is ever found at that range";
  }
  if (constraint.present && test.kind == Kind::building && test.range != Range::local &&
      rules.buildings[test.as<BuildingId>()].flags.contains(BuildingFlag::gold)) {
    return "it is never finished";
  }
  if (test.kind == Kind::min_techs &&
      (test.range == Range::team || test.range == Range::alliance)) {
    return "techs are not counted at that range";
  }
  if (constraint.present && test.kind == Kind::min_techs && test.range == Range::world &&
      test.value >= std::ssize(rules.techs)) {
    return "the ruleset has fewer techs";
  }
  if (!constraint.present && test.range == Range::trade_route &&
      rules.semantics.routes_leave_maybe &&
      (test.kind == Kind::min_culture || test.kind == Kind::min_foreign_pct)) {
    return "at that range the test never gives no";
  }
  if (!constraint.present && test.kind == Kind::tech && test.range != Range::local &&
      test.as<TechId>() == tech_none) {
    return "everybody knows that tech";
  }
  return "";
}

bool is_extra_on_tile(const RequirementConstraint& constraint) {
  return constraint.present && constraint.test.kind == Kind::extra &&
         constraint.test.range == Range::tile;
}

bool exclude_each_other(const Ruleset& rules, ExtraId a, ExtraId b) {
  constexpr BitSet only_resource{ExtraCause::resource};
  return a != b &&
         (rules.extras[a].conflicts.contains(b) ||
          (rules.extras[a].causes == only_resource && rules.extras[b].causes == only_resource));
}

/// Whether the constraints plainly exclude each other, so that the message need not cite the
/// ruleset.
bool are_of_one_kind(const RequirementConstraints& constraints) {
  // A unit, a tile, a player or a building has exactly one of each of these.
  constexpr BitSet single_valued{
      RequirementValueKind::terrain,   RequirementValueKind::terrain_class,
      RequirementValueKind::unit_type, RequirementValueKind::unit_class,
      RequirementValueKind::nation,    RequirementValueKind::building,
      RequirementValueKind::genus};
  const Requirement& first = constraints.front().test;
  return constraints.size() > 1 &&
         std::ranges::all_of(constraints, [&](const RequirementConstraint& constraint) {
           return constraint.test.kind == first.kind &&
                  (constraint.test.value == first.value ||
                   single_valued.contains(info_of(first.kind).value));
         });
}

std::optional<Contradiction> find_direct_contradiction(const Ruleset& rules,
                                                       const RequirementConstraints& constraints) {
  for (const RequirementConstraint& constraint : constraints) {
    if (const std::string_view reason = why_never_met(rules, constraint); !reason.empty()) {
      return Contradiction{.reason = std::string(reason)};
    }
    for (const RequirementConstraint& other : constraints) {
      if (constraint.present != other.present && have_same_test(constraint, other)) {
        return Contradiction{};
      }
      if (is_extra_on_tile(constraint) && is_extra_on_tile(other) &&
          exclude_each_other(rules, constraint.test.as<ExtraId>(), other.test.as<ExtraId>())) {
        return Contradiction{.reason = "no tile has both"};
      }
    }
  }
  return std::nullopt;
}

/// Whether a test of another domain can rule out some members of this one, at the same range.
bool narrows(const Requirement& test, RangeMemberKind members) {
  if (members == RangeMemberKind::terrain) {
    return test.kind == Kind::extra;
  }
  return members == RangeMemberKind::unit_type &&
         (test.kind == Kind::min_veteran || test.kind == Kind::min_hit_points ||
          test.kind == Kind::unit_state);
}

}  // namespace

/// Whether no member of the domain meets both `anchor` and the other constraints that apply to the
/// same member.
bool ContradictionProver::lacks_member(RangeMemberDomain domain,
                                       const RequirementConstraint& anchor,
                                       const RequirementConstraints& constraints,
                                       bool owns_city) const {
  const bool is_one = range_has_one_member(domain, anchor.test);
  if (anchor.test.kind == Kind::none || anchor.test.kind == Kind::undecided ||
      !(anchor.present || is_one)) {
    return false;
  }
  RequirementConstraints relevant;
  std::ranges::copy_if(
      constraints, std::back_inserter(relevant), [&](const RequirementConstraint& constraint) {
        const bool is_of_domain = domain_of(constraint.test, unreliable_) == domain;
        if (constraint.present && &constraint != &anchor) {
          return is_one && constraint.test.range == anchor.test.range &&
                 (is_of_domain ||
                  (narrows(constraint.test, domain.members) && unreliable_.empty()));
        }
        return &constraint == &anchor ||
               (is_of_domain && range_includes(rules_, constraint.test, anchor.test, owns_city));
      });
  return std::ranges::none_of(members_of(rules_, domain, relevant), [&](std::int64_t member) {
    return std::ranges::all_of(relevant, [&](const RequirementConstraint& constraint) {
      return passes(rules_, domain, member, constraint.test) !=
             (constraint.present ? Truth::no : Truth::yes);
    });
  });
}

std::optional<Contradiction> ContradictionProver::find_missing_member(
    const RequirementConstraints& constraints, bool owns_city) const {
  for (const RequirementConstraint& anchor : constraints) {
    RangeMemberDomain domain = domain_of(anchor.test, unreliable_);
    bool is_lacking = lacks_member(domain, anchor, constraints, owns_city);
    if (!is_lacking && anchor.present && narrows(anchor.test, RangeMemberKind::unit_type) &&
        unreliable_.empty()) {
      domain = {RangeMemberKind::unit_type};
      is_lacking = lacks_member(domain, anchor, constraints, owns_city);
    }
    if (is_lacking) {
      const std::string_view noun = are_of_one_kind(constraints) ? "" : noun_for(domain.members);
      return Contradiction{.reason =
                               noun.empty() ? "" : fmt::format("the ruleset has no such {}", noun)};
    }
  }
  return std::nullopt;
}

/// An obsolete building counts as absent.
std::optional<Contradiction> ContradictionProver::find_obsolescence(
    const RequirementConstraints& constraints, bool owns_city) const {
  for (const RequirementConstraint& constraint : constraints) {
    if (!constraint.present || constraint.test.kind != Kind::building) {
      continue;
    }
    const Building& building = rules_.buildings[constraint.test.as<BuildingId>()];
    for (const RequirementConstraints& alternative : alternatives_of(building.obsolete_by)) {
      // Obsolescence is tested in a context of its own, which shares only the player and the city
      // with that of the constraints.
      if (alternative.size() != 1 || alternative.front().test.range < Range::city ||
          !ContextSlots{ContextSlot::player, ContextSlot::city}.includes(
              slots_read(alternative.front().test))) {
        continue;
      }
      RequirementConstraints not_obsolete = constraints;
      not_obsolete.push_back(alternative.front().opposite());
      if (find_missing_member(not_obsolete, owns_city) &&
          !find_missing_member({not_obsolete.back()}, owns_city)) {
        return Contradiction{
            .reason = fmt::format("{} makes \"{}\" obsolete", describe(rules_, alternative.front()),
                                  building.name),
            .cause = alternative.front().span};
      }
    }
  }
  return std::nullopt;
}

std::optional<Contradiction> ContradictionProver::find_contradiction(
    const RequirementConstraints& constraints, bool owns_city) const {
  auto contradiction = find_direct_contradiction(rules_, constraints);
  contradiction = contradiction ? contradiction : find_missing_member(constraints, owns_city);
  return contradiction ? contradiction : find_obsolescence(constraints, owns_city);
}

std::optional<Contradiction> ContradictionProver::refute(RequirementConstraints constraints,
                                                         bool owns_city) const {
  auto contradiction = find_contradiction(constraints, owns_city);
  for (auto dropped = std::ssize(constraints) - 1; contradiction && dropped >= 0; --dropped) {
    RequirementConstraints fewer = constraints;
    fewer.erase(fewer.begin() + dropped);
    if (auto smaller = find_contradiction(fewer, owns_city)) {
      contradiction = std::move(smaller);
      constraints = std::move(fewer);
    }
  }
  if (contradiction) {
    contradiction->constraints = std::move(constraints);
  }
  return contradiction;
}

std::vector<Contradiction> ContradictionProver::refute_all(
    const std::vector<RequirementConstraints>& alternatives, bool owns_city) const {
  std::vector<Contradiction> contradictions;
  for (const RequirementConstraints& alternative : alternatives) {
    auto contradiction = refute(alternative, owns_city);
    if (!contradiction) {
      return {};
    }
    contradictions.push_back(std::move(*contradiction));
  }
  return contradictions;
}

bool ContradictionProver::implies(const RequirementConstraint& first,
                                  const RequirementConstraint& second, bool owns_city) const {
  const auto contradiction = refute({first, second.opposite()}, owns_city);
  return contradiction && contradiction->constraints.size() == 2;
}

std::string describe(const Ruleset& rules, const Contradiction& contradiction) {
  std::vector<std::string> constraints;
  for (const RequirementConstraint& constraint : contradiction.constraints) {
    constraints.push_back(describe(rules, constraint));
  }
  return fmt::format("{} {}{}{}", join_list(constraints, "and"),
                     constraints.size() == 1 ? "cannot hold" : "cannot hold together",
                     contradiction.reason.empty() ? "" : ", as ", contradiction.reason);
}

}  // namespace civrules::author::lint
