#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "load/checks/ignored_keys.hpp"
#include "load/outcomes/outcomes.hpp"
#include "load/outcomes/records.hpp"

namespace civrules::load {
namespace {

/// The columns of a Freeciv save that we have no use for.
constexpr std::string_view unused_columns =
    "action_* activity_list ai ai.* battlegroup bodyguard changed_from* charge dir_list "
    "done_moving "
    "facing ferryboat go goto_* option* orders_* passenger route_* stay style sub_tgt_vec "
    "traderoute* wl_*";

/// Warns once of each column that only a saved game uses, since authors copy rows from saves. Any
/// other unknown column is left to the general check for unread keys.
void skip_unused_columns(const syntax::SectionTable& table, Report& report) {
  static const IgnoredKeys::OfSection unused{.keys = split(unused_columns, ' ')};
  std::set<std::string_view> reported;
  for (const syntax::EntrySet& row : table.rows) {
    for (const syntax::SectionEntry& cell : row.entries) {
      const std::string_view key = cell.key.text;
      if (unused.has(key) && !std::exchange(cell.value().read, true) &&
          reported.insert(key).second) {
        report.warning(code::unknown_key, cell.key.span,
                       "the column \"{}\" is ignored, as only a saved game has a use for it", key);
      }
    }
  }
}

/// The table is called `name`, or by the first letter of that, as it is in a Freeciv save.
void read_table_section(RulesetLoader& loader, const FieldReader& section, std::string_view name,
                        const auto& read_row) {
  const syntax::SectionTable* table = section.table(name);
  table = table != nullptr ? table : section.table(name.substr(0, 1));
  Outcome& rows = loader.tables[{section.origin().plugin, section.section_name()}];
  if (table == nullptr) {
    if (!section.record().damaged) {
      section.report().error(code::missing_key, section.span(), "[{}] has no table \"{}\"",
                             section.section_name(), name);
    }
    return;
  }
  if (table->rows.empty() && !section.record().damaged) {
    section
        .reject(code::missing_key, table->name.span,
                fmt::format("the table \"{}\" has no rows", table->name.text), "so it does nothing")
        .hint("its first line names the columns, and each row has a line of its own");
  }
  for (const FieldReader& row : section.rows(table->name.text)) {
    read_row(row, rows);
  }
  skip_unused_columns(*table, section.report());
}

void check_target(const auto& record, const FieldReader& row) {
  row.validate(!record.number, "id", R"(be "new" or "self")");
  row.validate(row.has("x") == row.has("y"), row.has("x") ? "x" : "y",
               "come with the other coordinate");
  row.validate(record.target == OutcomeRowTarget::new_one || !record.x, "x",
               R"(be left out for "self")");
}

/// Checks the row's veteran level, hit points and fuel against its unit type. If the type is picked
/// during the game, they are checked against the highest limits of all types.
void check_unit_limits(const UnitRecord& unit, const FieldReader& row) {
  if (!unit.veteran && !unit.hit_points && !unit.fuel) {
    return;
  }
  const DefinitionCatalog<UnitType>& types = row.origin().rules->unit_types;
  int ranks = 1;
  int hit_points = 1;
  int fuel = 0;
  const auto admit = [&](const UnitType& type) {
    ranks = std::max(ranks, static_cast<int>(type.veteran_levels.size()));
    hit_points = std::max(hit_points, type.hit_points);
    fuel = std::max(fuel, type.fuel);
  };
  if (unit.type) {
    admit(types[unit.type]);
  } else {
    std::ranges::for_each(types, admit);
  }
  row.validate(unit.veteran.value_or(0) < ranks, "veteran",
               fmt::format("be {} at most", ranks - 1));
  row.validate(unit.hit_points.value_or(1) <= hit_points, "hp",
               fmt::format("be {} at most", hit_points));
  row.validate(unit.fuel.value_or(0) <= fuel, "fuel", fmt::format("be {} at most", fuel));
}

void check_unit_row(const UnitRecord& unit, const FieldReader& row) {
  const bool names_a_type =
      std::ranges::any_of(row.record().entries, [](const syntax::SectionEntry& cell) {
        return cell.key.text.starts_with("type_") && !cell.value().text.empty();
      });
  if (unit.target == OutcomeRowTarget::new_one && !names_a_type) {
    row.report()
        .error(code::missing_key, row.span(), "a new unit needs a type")
        .hint("add a column type_by_name, type_from_role or type_from_flag");
  }
  const std::string_view name = row.record().string("type_by_name").value_or("");
  row.validate(unit.type || (name != "Never" && !same_name(name, "None")), "type_by_name",
               "name a unit type");
  row.validate(!unit.type || (!unit.type_from_role && !unit.type_from_flag), "type_by_name",
               "be empty in a row that picks by role or flag");
  check_target(unit, row);
}

void check_city_row(const CityRecord& city, const FieldReader& row) {
  int specialists = 0;
  for (const auto& [kind, count] : city.specialists) {
    specialists += count;
  }
  const int size =
      city.size.value_or(city.target == OutcomeRowTarget::new_one ? 1 : limits::city_size);
  row.validate(specialists <= size || !city.computed.empty(), "size",
               "be at least the number of specialists");
  check_target(city, row);
}

}  // namespace

void read_outcome_tables(RulesetLoader& loader) {
  const SaveNumbering numbering = numbering_of(loader.rules);
  for (const TopicSection& source : loader.sections(SectionTopic::units)) {
    const int errors = source.report().error_count();
    read_table_section(loader, source, "units", [&](const FieldReader& row, Outcome& table) {
      table.units.push_back(read_unit_record(loader, row, numbering));
      check_unit_row(table.units.back(), row);
      // A ruleset that is not Freeciv's may only name its unit types, and leave their limits to the
      // host.
      if (loader.mode().stock) {
        check_unit_limits(table.units.back(), row);
      }
    });
    if (source.report().error_count() != errors && &source.report() != &loader.report) {
      loader.tables.erase({source.origin().plugin, source.section_name()});
    }
  }
  for (const TopicSection& source : loader.sections(SectionTopic::cities)) {
    read_table_section(loader, source, "cities", [&](const FieldReader& row, Outcome& table) {
      table.cities.push_back(read_city_record(loader, row, numbering));
      check_city_row(table.cities.back(), row);
    });
  }
}

}  // namespace civrules::load
