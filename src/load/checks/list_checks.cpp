#include "load/checks/list_checks.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "load/steps.hpp"
#include "rules/conditions/definition_tests.hpp"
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

/// Whether all that passes `yes` also passes `other`, going by the definition that `yes` names.
bool implies(const Ruleset& rules, const Requirement& yes, const Requirement& other) {
  switch (yes.kind) {
    case Kind::nation: return passes(rules, other, yes.as<NationId>()) == true;
    case Kind::building:
    case Kind::site: return passes(rules, other, yes.as<BuildingId>()) == true;
    case Kind::unit_type: return passes(rules, other, yes.as<UnitTypeId>()) == true;
    case Kind::terrain: return passes(rules, other, yes.as<TerrainId>()) == true;
    case Kind::extra: return passes(rules, other, yes.as<ExtraId>()) == true;
    case Kind::unit_class:
      return other.kind == Kind::unit_class_flag &&
             rules.unit_classes[yes.as<UnitClassId>()].flags.contains(other.as<UnitClassFlag>());
    default: return false;
  }
}

/// The clashes that 3.1 finds besides those of 3.0. `yes` is from a row that is not negated.
bool clashes_since_3_1(const Ruleset& rules, const Requirement& yes,
                       const WrittenRequirement& other) {
  const Requirement& second = other.requirement;
  if (info_of(yes.kind).value != RequirementValueKind::relation) {
    return !other.present && yes.range == second.range && implies(rules, yes, second);
  }
  if (yes.kind != second.kind) {
    return false;
  }
  Requirement local = yes;
  WrittenRequirement other_local = other;
  local.range = other_local.requirement.range = Range::local;
  return relations_clash(yes, other) ||
         (!other.present && yes.range == second.range && relations_clash(local, other_local));
}

bool is_local_extra(const WrittenRequirement& row) {
  return row.present && row.requirement.kind == Kind::extra &&
         row.requirement.range == Range::local;
}

bool is_city_centre(const Requirement& test) {
  return test.kind == Kind::city_tile && test.as<CityTileProperty>() == CityTileProperty::center;
}

bool latitudes_clash(const Requirement& yes, const WrittenRequirement& other) {
  const Requirement& second = other.requirement;
  const bool is_minimum = yes.kind == Kind::min_latitude;
  if (other.present) {
    return yes.kind != second.kind && yes.range == Range::tile && second.range == Range::tile &&
           (is_minimum ? yes.value > second.value : yes.value < second.value);
  }
  return yes.kind == second.kind && yes.range <= second.range &&
         (is_minimum ? yes.value >= second.value : yes.value <= second.value);
}

/// The clashes that 3.2 finds besides those of 3.1.
bool clashes_since_3_2(const Ruleset& rules, const Requirement& yes,
                       const WrittenRequirement& other) {
  constexpr RequirementKinds latitudes{Kind::min_latitude, Kind::max_latitude};
  const Requirement& second = other.requirement;
  const bool on_one_tile = yes.range == Range::tile && second.range == Range::tile;
  if (latitudes.contains(yes.kind)) {
    return latitudes.contains(second.kind) && latitudes_clash(yes, other);
  }
  if (yes.kind == Kind::building || yes.kind == Kind::site) {
    const bool are_local = yes.range == Range::local && second.range == Range::local;
    const bool is_property =
        second.kind == Kind::building_flag || second.kind == Kind::building_genus;
    return (are_local && is_property && implies(rules, yes, second) != other.present) ||
           (on_one_tile && is_city_centre(second) && !other.present);
  }
  if (yes.kind != Kind::city_tile || second.kind != Kind::city_tile) {
    return false;
  }
  if (second.as<CityTileProperty>() == CityTileProperty::bordering_region) {
    return on_one_tile && other.present &&
           (is_city_centre(yes) || yes.as<CityTileProperty>() == CityTileProperty::same_continent);
  }
  return is_city_centre(yes) && !other.present && yes.range <= second.range;
}

/// How many rows of a type one list may require. 0 for any number.
int row_limit_of(Kind kind, Dialect version) {
  constexpr RequirementKinds single{Kind::activity, Kind::min_foreign_pct, Kind::original_owner,
                                    Kind::form_age};
  if (version == Dialect::v3_0) {
    return info_of(kind).most_rows;
  }
  if (kind == Kind::city_tile) {
    return 0;
  }
  return single.contains(kind) ? 1 : info_of(kind).most_rows;
}

class RequirementListChecker {
 public:
  RequirementListChecker(const Ruleset& rules, const WrittenRequirementList& list, Dialect version,
                         Report& report)
      : rules_(rules),
        list_(list),
        version_(version),
        report_(report),
        // Freeciv added these checks gradually before 2.6, so older rulesets get only a warning.
        severity_(list.mode.is_up_to(Dialect::v2_5) ||
                          (list.mode.stock && !list.is_checked_by_freeciv)
                      ? Severity::warning
                      : Severity::error) {}

  void check() {
    for (std::size_t i = 0; i < list_.rows.size(); ++i) {
      const std::span<const WrittenRequirement> earlier(list_.rows.data(), i);
      check_row(list_.rows[i]);
      if (version_ > Dialect::v3_0) {
        check_later_row(list_.rows[i]);
      }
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
    if (test.kind == Kind::building || test.kind == Kind::site) {
      const Building& building = rules_.buildings[test.as<BuildingId>()];
      if (!can_be_sought_at(building, test.range)) {
        const bool needs_great = test.range == Range::world;
        report_
            .add(
                severity_, code::bad_range, row.span,
                fmt::format("only a {}wonder can be looked for at the range {}, and \"{}\" is none",
                            needs_great ? "great " : "", name_of(test.range), building.name))
            .hint("use the range {}", building.is_wonder() ? "Player" : "City");
      }
    }
    if (test.kind == Kind::min_calendar_fragment && test.value >= rules_.calendar.fragments) {
      report_.add(list_.is_checked_by_freeciv ? Severity::error : severity_, code::bad_value,
                  row.span,
                  fmt::format("the calendar has only {} fragments, counted from 0",
                              rules_.calendar.fragments));
    }
  }

  bool names_setting(const WrittenRequirement& row, std::string_view name) const {
    return row.requirement.kind == Kind::server_setting &&
           value_text(rules_, row.requirement) == name;
  }

  void check_later_row(const WrittenRequirement& row) {
    const Requirement& test = row.requirement;
    if ((test.kind == Kind::min_latitude || test.kind == Kind::max_latitude) &&
        test.range == Range::tile && !row.present) {
      report_
          .error(code::bad_range, row.span, "{} cannot be negated at the range Tile",
                 name_of(test.kind))
          .hint("use {}",
                name_of(test.kind == Kind::min_latitude ? Kind::max_latitude : Kind::min_latitude));
    }
    if (!list_.is_checked_by_freeciv) {
      return;
    }
    // Freeciv means to allow one such row in a list, but for effects its count does not start at 0.
    if (is_local_extra(row) && list_.conjunctive &&
        (list_.is_of_effect || &*std::ranges::find_if(list_.rows, is_local_extra) != &row)) {
      report_
          .error(code::bad_range, row.span,
                 "Freeciv {} refuses {} Extra requirement at the range Local", name_of(version_),
                 list_.is_of_effect ? "an effect with an" : "a second")
          .hint("what Local meant up to 3.1 is now the range Tile");
    }
    const auto rules_out_temperate = [&](const WrittenRequirement& other) {
      return names_setting(other, "alltemperate") && other.present != list_.conjunctive;
    };
    if (names_setting(row, "singlepole") && std::ranges::none_of(list_.rows, rules_out_temperate)) {
      report_.error(code::incomplete_rules, row.span,
                    "a list with \"singlepole\" must also have {}ServerSetting \"alltemperate\"",
                    list_.conjunctive ? "not " : "");
    }
  }

  bool check_contradictions(std::span<const WrittenRequirement> earlier,
                            const WrittenRequirement& row) {
    const auto other = std::ranges::find_if(earlier, [&](const WrittenRequirement& one) {
      return contradicts(rules_, one, row, version_);
    });
    if (other != earlier.end()) {
      report_
          .add(severity_, code::contradiction, row.span,
               fmt::format("{} contradicts {}", describe(row), describe(*other)))
          .also(other->span, "the other row is here");
    }
    return other != earlier.end();
  }

  /// Reports too many rows of one kind. Where the rows could hold together, we know Freeciv's
  /// limits exactly only for the versions with a known server.
  void check_repeats(std::span<const WrittenRequirement> earlier, const WrittenRequirement& row) {
    const Requirement& test = row.requirement;
    const bool is_strict =
        version_ > Dialect::v3_0 || list_.mode.is(dialects::between(Dialect::v2_6, Dialect::v3_0));
    int count = 0;
    for (const WrittenRequirement& other : earlier) {
      const Requirement& before = other.requirement;
      count += other.present && before.kind == test.kind ? 1 : 0;
      const bool excludes = is_exclusive(test) && before.kind == test.kind &&
                            before.range == test.range && before.value != test.value;
      const bool is_surplus = count > 0 && count == row_limit_of(test.kind, version_);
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
          RequirementKinds{test.kind, before.kind} ==
              RequirementKinds{Kind::terrain, Kind::terrain_class}) {
        report_
            .add(severity_, code::contradiction, row.span,
                 fmt::format(
                     "a list cannot have both a Terrain and a TerrainClass for the tile itself, "
                     "and this has \"{}\" as well as \"{}\"",
                     value_text(rules_, test), value_text(rules_, before)))
            .also(other.span, "the other is here");
      }
    }
  }

  const Ruleset& rules_;
  const WrittenRequirementList& list_;
  /// The version whose checks apply.
  Dialect version_;
  Report& report_;
  Severity severity_;
};

/// Only a debugging build of Freeciv 3.0 has the level Experimental.
void check_ai_levels(const WrittenRequirementList& list, Report& report) {
  for (const WrittenRequirement& row : list.rows) {
    if (row.requirement.kind == Kind::ai &&
        row.requirement.as<AiLevel>() == AiLevel::experimental) {
      report.error(code::unknown_name, row.span, "Freeciv {} has no AI level \"Experimental\"",
                   name_of(list.mode.dialect));
    }
  }
}

}  // namespace

bool can_be_sought_at(const Building& building, Range range) {
  return range == Range::world ? building.genus == BuildingGenus::great_wonder
                               : range < Range::continent || building.is_wonder();
}

bool is_exclusive(const Requirement& test) {
  const RequirementInfo& info = info_of(test.kind);
  return info.most_rows == 1 && info.value != RequirementValueKind::number &&
         (test.range == Range::local || test.range == Range::player);
}

bool contradicts(const Ruleset& rules, const WrittenRequirement& a, const WrittenRequirement& b,
                 Dialect version) {
  const auto clashes = [&](const WrittenRequirement& first, const WrittenRequirement& second) {
    return rules_out(rules, first, second) ||
           (first.present && version >= Dialect::v3_1 &&
            clashes_since_3_1(rules, first.requirement, second)) ||
           (first.present && version >= Dialect::v3_2 &&
            clashes_since_3_2(rules, first.requirement, second));
  };
  return clashes(a, b) || clashes(b, a);
}

void check_lists(RulesetLoader& loader) {
  for (const WrittenRequirementList& list : loader.lists) {
    const Dialect version =
        loader.compares_with_server() && list.mode.stock ? list.mode.dialect : Dialect::v3_0;
    RequirementListChecker(loader.rules, list, version, loader.report).check();
    if (loader.compares_with_server() && list.mode.is_stock_only()) {
      check_ai_levels(list, loader.report);
    }
  }
}

}  // namespace civrules::load
