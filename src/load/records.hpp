#pragma once

#include <optional>
#include <vector>

#include "base/report.hpp"
#include "rules/records.hpp"
#include "syntax/section_file.hpp"

namespace civrules {
struct Ruleset;
}

// Rows of units and cities, with the columns of a Freeciv save. Faults go to the report, and leave
// the field in question unset.

namespace civrules::load {

class Fields;

/// What the numbers and bit strings of a row refer to. A save lists these itself. An entry may
/// name nothing.
struct Numbering {
  std::vector<BuildingId> buildings;
  std::vector<SpecialistId> specialists;
  std::vector<ExtraId> extras;
  std::vector<std::optional<Activity>> activities;
};

/// The ruleset's own order.
Numbering numbering_of(const Ruleset& rules);

UnitRecord read_unit_record(const Fields& cells, const Numbering& numbering);
CityRecord read_city_record(const Fields& cells, const Numbering& numbering);
/// For the rows of a save, whose odd values are read as Freeciv would.
UnitRecord read_unit_record(const syntax::Record& row, const Ruleset& rules,
                            const Numbering& numbering, Report& report);
CityRecord read_city_record(const syntax::Record& row, const Ruleset& rules,
                            const Numbering& numbering, Report& report);

}  // namespace civrules::load
