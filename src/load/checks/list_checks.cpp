#include "load/checks/list_checks.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "load/steps.hpp"
#include "rules/wording.hpp"

// Reports the requirement lists that Freeciv would refuse.

namespace civrules::load {
namespace {

using Kind = RequirementKind;

bool is_state(DiplomaticRelation relation) {
  return relation <= DiplomaticRelation::team;
}

int breadth(Range range) {
  constexpr std::array order{Range::local, Range::player, Range::alliance, Range::team,
                             Range::world};
  return static_cast<int>(std::ranges::find(order, range) - order.begin());
}

/// Whether two DiplRel rows contradict each other. `yes` is from a row that is not negated.
bool relations_clash(const Requirement& yes, const WrittenRequirement& other) {
  const auto held = yes.as<DiplomaticRelation>();
  const auto second = other.requirement.as<DiplomaticRelation>();
  if (!other.present && held == second) {
    return breadth(other.requirement.range) >= breadth(yes.range);
  }
  if (yes.range != Range::local || other.requirement.range != Range::local) {
    return false;
  }
  if (other.present) {
    return is_state(held) && is_state(second) && held != second;
  }
  return (is_state(held) && second == DiplomaticRelation::foreign) ||
         (held == DiplomaticRelation::has_real_embassy &&
          second == DiplomaticRelation::has_embassy) ||
         (held == DiplomaticRelation::hosts_real_embassy &&
          second == DiplomaticRelation::hosts_embassy);
}

bool rules_out(const Ruleset& rules, const WrittenRequirement& first,
               const WrittenRequirement& second) {
  const Requirement& a = first.requirement;
  const Requirement& b = second.requirement;
  if (!first.present) {
    return false;
  }
  if (a == b) {
    return !second.present && a.kind != Kind::undecided;
  }
  if (a.kind == Kind::building && a.range == Range::local && b.kind == Kind::building_genus) {
    return (rules.buildings[a.as<BuildingId>()].genus == b.as<BuildingGenus>()) != second.present;
  }
  if (a.kind == Kind::nation && b.kind == Kind::nation_group) {
    return !second.present && a.range == Range::player && b.range == Range::player &&
           std::ranges::count(rules.nations[a.as<NationId>()].groups, b.as<NationGroupId>()) > 0;
  }
  if (a.kind == Kind::min_move_frags && b.kind == a.kind) {
    return !second.present && a.value >= b.value;
  }
  return a.kind == Kind::diplomacy && b.kind == a.kind && relations_clash(a, second);
}

class RequirementListChecker {
 public:
  RequirementListChecker(const Ruleset& rules, const WrittenRequirementList& list, Report& report)
      : rules_(rules),
        list_(list),
        report_(report),
        // Freeciv added these checks gradually before 2.6, so older rulesets get only a warning.
        severity_(list.mode.is_up_to(Dialect::v2_5) ? Severity::warning : Severity::error) {}

  void check() {
    for (std::size_t i = 0; i < list_.rows.size(); ++i) {
      const std::span<const WrittenRequirement> earlier(list_.rows.data(), i);
      check_row(list_.rows[i]);
      if (!check_contradictions(earlier, list_.rows[i]) && list_.conjunctive &&
          list_.rows[i].present) {
        check_repeats(earlier, list_.rows[i]);
      }
    }
  }

 private:
  std::string describe(const WrittenRequirement& row) const {
    return (row.present ? "" : "not ") + civrules::describe(rules_, row.requirement);
  }

  void check_row(const WrittenRequirement& row) {
    const Requirement& test = row.requirement;
    if ((test.kind == Kind::building || test.kind == Kind::site) &&
        test.range >= Range::continent) {
      const Building& building = rules_.buildings[test.as<BuildingId>()];
      const bool needs_great = test.range == Range::world;
      if (needs_great ? building.genus != BuildingGenus::great_wonder : !building.is_wonder()) {
        report_
            .add(
                severity_, code::bad_range, row.span,
                fmt::format("only a {}wonder can be looked for at the range {}, and \"{}\" is none",
                            needs_great ? "great " : "", name_of(test.range), building.name))
            .hint("use the range {}", building.is_wonder() ? "Player" : "City");
      }
    }
    if (test.kind == Kind::min_calendar_fragment && test.value >= rules_.calendar.fragments) {
      report_.error(code::bad_value, row.span, "the calendar has only {} fragments, counted from 0",
                    rules_.calendar.fragments);
    }
  }

  bool check_contradictions(std::span<const WrittenRequirement> earlier,
                            const WrittenRequirement& row) {
    const auto other = std::ranges::find_if(
        earlier, [&](const WrittenRequirement& one) { return contradicts(rules_, one, row); });
    if (other != earlier.end()) {
      report_
          .add(severity_, code::contradiction, row.span,
               fmt::format("{} contradicts {}", describe(row), describe(*other)))
          .also(other->span, "the other row is here");
    }
    return other != earlier.end();
  }

  /// Reports too many rows of one kind. Where the rows could hold together, we know Freeciv's
  /// limits exactly only for 3.0.
  void check_repeats(std::span<const WrittenRequirement> earlier, const WrittenRequirement& row) {
    const Requirement& test = row.requirement;
    const bool is_strict = list_.mode.is(dialects::between(Dialect::v2_6, Dialect::v3_0));
    int count = 0;
    for (const WrittenRequirement& other : earlier) {
      const Requirement& before = other.requirement;
      count += other.present && before.kind == test.kind ? 1 : 0;
      const bool excludes = is_exclusive(test) && before.kind == test.kind &&
                            before.range == test.range && before.value != test.value;
      const bool is_surplus = count > 0 && count == info_of(test.kind).most_rows;
      if (other.present && (excludes || (is_strict && is_surplus))) {
        report_
            .add(severity_, code::contradiction, row.span,
                 fmt::format(
                     "a list cannot have more than {}, and this has \"{}\" as well as \"{}\"",
                     counted(count, fmt::format("{} requirement", name_of(test.kind))),
                     value_text(rules_, test), value_text(rules_, before)))
            .hint("all rows must hold at once; for either, write a section for each")
            .also(other.span, "another is here");
        return;
      }
      if (other.present && is_strict && test.range == Range::tile && before.range == Range::tile &&
          BitSet<Kind, 128>{test.kind, before.kind} ==
              BitSet<Kind, 128>{Kind::terrain, Kind::terrain_class}) {
        report_
            .add(severity_, code::contradiction, row.span,
                 fmt::format("a list cannot have both a Local Terrain and a Local TerrainClass, "
                             "and this has \"{}\" as well as \"{}\"",
                             value_text(rules_, test), value_text(rules_, before)))
            .also(other.span, "the other is here");
      }
    }
  }

  const Ruleset& rules_;
  const WrittenRequirementList& list_;
  Report& report_;
  Severity severity_;
};

}  // namespace

bool is_exclusive(const Requirement& test) {
  const RequirementInfo& info = info_of(test.kind);
  return info.most_rows == 1 && info.value != RequirementValueKind::number &&
         (test.range == Range::local || test.range == Range::player);
}

bool contradicts(const Ruleset& rules, const WrittenRequirement& a, const WrittenRequirement& b) {
  return rules_out(rules, a, b) || rules_out(rules, b, a);
}

void check_lists(RulesetLoader& loader) {
  for (const WrittenRequirementList& list : loader.lists) {
    RequirementListChecker(loader.rules, list, loader.report).check();
  }
}

}  // namespace civrules::load
