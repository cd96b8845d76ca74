#pragma once

#include <optional>
#include <vector>

#include "base/report.hpp"
#include "rules/events/records.hpp"
#include "syntax/section_file.hpp"

namespace civrules {
struct Ruleset;
}

// Reads table rows that describe units and cities, with the columns of a Freeciv save. A faulty
// value is reported, and its field is left unset.

namespace civrules::load {

class FieldReader;
class RulesetLoader;

/// What the numbers and bit strings in a row refer to. A save carries its own lists of these. An
/// entry is empty if it names nothing in the ruleset.
struct SaveNumbering {
  std::vector<BuildingId> buildings;
  std::vector<SpecialistId> specialists;
  std::vector<ExtraId> extras;
  std::vector<std::optional<Activity>> activities;
};

/// The numbering that follows the ruleset's order of definitions.
SaveNumbering numbering_of(const Ruleset& rules);

/// These are for the rows of an outcome, in which a formula may stand for a number.
UnitRecord read_unit_record(RulesetLoader& loader, const FieldReader& cells,
                            const SaveNumbering& numbering);
CityRecord read_city_record(RulesetLoader& loader, const FieldReader& cells,
                            const SaveNumbering& numbering);
/// These overloads are for the rows of a save, whose invalid values are tolerated as in Freeciv.
UnitRecord read_unit_record(const syntax::EntrySet& row, const Ruleset& rules,
                            const SaveNumbering& numbering, Report& report);
CityRecord read_city_record(const syntax::EntrySet& row, const Ruleset& rules,
                            const SaveNumbering& numbering, Report& report);

}  // namespace civrules::load
