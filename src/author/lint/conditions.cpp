#include <algorithm>

#include "author/lint/checks.hpp"
#include "author/lint/clashes.hpp"
#include "author/lint/sites.hpp"

namespace civrules::author::lint {
namespace {

using Kind = RequirementKind;
using Role = Site::Role;

bool is_building_row(const Claim& claim) {
  return claim.test.kind == Kind::building;
}

/// Ruling out a flag that no member of a group happens to have is a guard for the future.
bool is_guard(const Claim& row, const Claim& other) {
  const bool excludes_a_flag = !row.present && name_of(row.test.kind).ends_with("Flag");
  const bool names_one =
      other.present &&
      (other.test.kind == Kind::unit_type || other.test.kind == Kind::terrain ||
       (other.test.kind == Kind::unit_class && row.test.kind == Kind::unit_class_flag));
  return excludes_a_flag && !names_one;
}

class SiteChecker {
 public:
  SiteChecker(const Reasoner& reasoner, const Site& site, Findings& findings)
      : reasoner_(reasoner), rules_(reasoner.rules()), site_(site), findings_(findings) {}

  void check() {
    if (site_.role == Role::construction) {
      check_construction();
    }
    if (check_possible() && site_.role != Role::alternatives) {
      check_rows();
    }
  }

 private:
  /// Only the claims that the author wrote, that are tested here, and that have no finding yet.
  std::vector<Claims> tested(std::vector<Claims> ways) const {
    for (Claims& way : ways) {
      std::erase_if(way, [&](const Claim& claim) {
        // The loader adds rows of its own to the lists of older versions.
        const bool is_implied = !claim.span.file || claim.span == site_.span;
        return is_implied || (site_.role == Role::construction && is_building_row(claim));
      });
    }
    return without_faulty(std::move(ways), findings_);
  }

  void check_construction() {
    const Condition& condition = *site_.condition;
    bool names_a_building = false;
    for_each_atom(condition, [&](const Condition& atom) {
      names_a_building = names_a_building || atom.requirement.kind == Kind::building;
    });
    const Span last = condition.operands.empty() ? site_.span : condition.operands.back().span;
    if (!names_a_building && !findings_.touch(site_.span, last)) {
      findings_
          .warn(code::impossible, site_.span,
                "{} counts only when a building that its requirements name is finished, so {}",
                site_.scope->name, site_.loss)
          .hint("add a Building requirement");
    }
  }

  bool check_possible() {
    const auto ways = tested(ways_of(*site_.condition));
    const auto clashes = reasoner_.refute_all(ways, site_.owns_city);
    report_clashes(rules_, clashes, code::impossible, site_.loss, findings_);
    if (!clashes.empty() || ways.size() < 2) {
      return clashes.empty();
    }
    for (const Claims& way : ways) {
      // A claim may be part of a dead way and still serve another.
      const auto dead = reasoner_.refute_all({way}, site_.owns_city);
      if (!dead.empty() && is_in_no_live_way(dead.front(), ways)) {
        report_clashes(rules_, dead, code::impossible, "this alternative never counts", findings_);
      }
    }
    return true;
  }

  bool is_in_no_live_way(const Clash& clash, const std::vector<Claims>& ways) const {
    return std::ranges::any_of(clash.claims, [&](const Claim& claim) {
      return std::ranges::all_of(ways, [&](const Claims& way) {
        return std::ranges::count(way, claim.span, &Claim::span) == 0 ||
               reasoner_.refute(way, site_.owns_city);
      });
    });
  }

  bool covers(const Claim& first, const Claim& second) const {
    if (have_same_test(first, second)) {
      return first.present == second.present && first.test.kind != Kind::none;
    }
    const bool is_read_as_written =
        site_.role == Role::enabler ||
        (site_.role == Role::footing && second.test.kind == Kind::terrain_class);
    return !is_read_as_written && !is_guard(second, first) &&
           reasoner_.implies(first, second, site_.owns_city);
  }

  void check_rows() {
    Claims rows = tested({rows_of(*site_.condition)}).front();
    for (auto row = std::ssize(rows) - 1; row >= 0; --row) {
      const Claim spare = rows[row];
      const auto other = std::ranges::find_if(
          rows, [&](const Claim& one) { return one.span != spare.span && covers(one, spare); });
      if (other != rows.end()) {
        report_redundant(spare, *other);
        rows.erase(rows.begin() + row);
      }
    }
  }

  void report_redundant(const Claim& spare, const Claim& other) {
    if (have_same_test(spare, other)) {
      findings_.warn(code::redundant, spare.span, "{} is required twice", describe(rules_, spare))
          .also(other.span, "the other is here");
    } else {
      Diagnostic& fault =
          findings_.warn(code::redundant, spare.span, "{} adds nothing, as it follows from {}",
                         describe(rules_, spare), describe(rules_, other));
      fault.also(other.span, "it follows from this");
      if (const auto clash = reasoner_.refute({other, spare.opposite()}, site_.owns_city);
          clash && clash->cause.file) {
        fault.advice = clash->reason;
        fault.also(clash->cause, "because of this");
      }
    }
  }

  const Reasoner& reasoner_;
  const Ruleset& rules_;
  const Site& site_;
  Findings& findings_;
};

/// A building whose own requirements make it obsolete.
void check_lifetime(const Reasoner& reasoner, BuildingId id, Findings& findings) {
  const Building& building = reasoner.rules().buildings[id];
  auto ways = without_faulty(ways_of(building.reqs), findings);
  for (Claims& way : ways) {
    std::erase_if(way, [&](const Claim& claim) {
      return is_building_row(claim) && claim.test.as<BuildingId>() == id;
    });
    way.insert(way.begin(), Claim{requirement_of(Kind::building, id, Range::city)});
  }
  const auto clashes = reasoner.refute_all(ways, true);
  if (!clashes.empty() && clashes.front().cause.file) {
    findings
        .warn(code::impossible, clashes.front().claims.back().span, "{}, so it can never be built",
              clashes.front().reason)
        .also(clashes.front().cause, "because of this");
  }
}

}  // namespace

void check_conditions(const Reasoner& reasoner, std::span<const Site> sites, Findings& findings) {
  for (const Site& site : sites) {
    SiteChecker(reasoner, site, findings).check();
  }
  for (const BuildingId id : reasoner.rules().buildings.ids()) {
    check_lifetime(reasoner, id, findings);
  }
}

}  // namespace civrules::author::lint
