// The tables of cities and units in the [player<N>] sections, and the [counters] section.

#include <algorithm>

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "import/cities_and_units.hpp"
#include "import/save_reader.hpp"
#include "import/unit_orders.hpp"
#include "mechanics/caps.hpp"

namespace civrules::import {
namespace {

using syntax::EntrySet;

/// Notes each column whose number the game did not take as it is.
void note_clamped(SaveReader& save, const EntrySet& row, std::string_view noun,
                  std::initializer_list<std::pair<std::string_view, int>> taken) {
  for (const auto& [column, value] : taken) {
    if (row.integer(column).value_or(value) != value) {
      save.note_loss(fmt::format("a value of {} is brought within its limits", column), noun);
    }
  }
}

void read_city_options(SaveReader& save, const EntrySet& row, CityId city) {
  const auto options = save.section("savefile").values("city_options_vector");
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (!SaveReader::flag(row, fmt::format("option{}", i))) {
      continue;
    }
    if (same_name(options[i].text, "Disband")) {
      save.game.data(city).may_disband = true;
    } else {
      save.note_loss(fmt::format("the option {} is dropped", printable(options[i].text)), "cities");
    }
  }
  if (save.number(row, "rally_point_length", 0) > 0) {
    save.note_loss("rally points are dropped", "cities");
  }
  if (SaveReader::flag(row, "cma_enabled")) {
    save.note_loss("the governor's goals are dropped", "cities");
  }
  if (save.number(row, "wlcb", 0) != 0) {
    save.note_loss("the choice of what to do with a blocked worklist item is dropped", "cities");
  }
}

/// Reads the columns that only a save has, and that a CityRecord therefore lacks.
void read_rest_of_city(SaveReader& save, const EntrySet& row, CityId city) {
  constexpr int founded = 1;
  CityDetails& details = save.world.details(city);
  details.status.set(CityStatus::starved, SaveReader::flag(row, "had_famine"));
  details.status.set(CityStatus::transferred, save.number(row, "acquire_t", founded) != founded);
  read_city_options(save, row, city);

  note_clamped(save, row, "cities",
               {{"food_stock", details.food_stock},
                {"shield_stock", details.shield_stock},
                {"history", details.history},
                {"city_radius_sq", details.radius_sq}});
}

void read_rest_of_unit(SaveReader& save, const EntrySet& row, UnitId unit) {
  const std::string_view facing = row.string("facing").value_or("x");
  if (const std::size_t at = direction_keys.find(facing);
      facing.size() == 1 && at != std::string_view::npos) {
    save.game.data(unit).facing = static_cast<Direction>(at);
  }
  UnitDetails& details = save.world.details(unit);
  details.turn_formed = std::max(save.number(row, "current_form_turn", details.turn_formed), 0);
  read_unit_orders(save, row, unit);
  note_clamped(save, row, "units",
               {{"veteran", details.veteran},
                {"hp", details.hit_points},
                {"moves", details.moves},
                {"fuel", save.game.data(unit).fuel}});
}

/// Each vector `c<N>` is a city's id, and then its value of each counter.
void read_counters(SaveReader& save) {
  const auto names = save.section("savefile").values("city_counters_order_vector");
  const syntax::Section* section = save.find("counters");
  if (section == nullptr) {
    return;
  }
  // An export adds counters as markers, which the rules that it came from do not need.
  const syntax::Section* script = save.find("script");
  const bool is_of_export = script != nullptr && script->string("vars").value_or("").find(
                                                     "civrules_year=") != std::string_view::npos;
  for (const syntax::SectionEntry& entry : section->entries) {
    const CityId city(entry.value().number);
    if (entry.values.size() != names.size() + 1 || !save.world.has(city)) {
      save.missing(entry.key.span,
                   fmt::format("a city and its counters in \"{}\"", entry.key.text));
      return;
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (const CityCounterId counter = save.rules.counters.find(names[i].text)) {
        save.world.details(city).counters[counter] =
            std::clamp(entry.values[i + 1].number, 0, max_stock);
      } else if (!is_of_export) {
        save.note_loss(fmt::format("the counter \"{}\" is dropped, since the ruleset lacks it",
                                   printable(names[i].text)));
      }
    }
  }
}

}  // namespace

void read_cities_and_units(SaveReader& save) {
  std::vector<OwnedRecord<CityRecord>> cities;
  std::vector<OwnedRecord<UnitRecord>> units;
  std::vector<const EntrySet*> city_rows;
  std::vector<const EntrySet*> unit_rows;
  for (const PlayerId owner : save.world.players()) {
    const syntax::Section& section = save.section(fmt::format("player{}", owner.value()));
    for (const EntrySet& row : save.rows(section, "c", "ncities")) {
      cities.push_back(
          {owner, load::read_city_record(row, save.rules, save.numbering, save.report)});
      city_rows.push_back(&row);
    }
    for (const EntrySet& row : save.rows(section, "u", "nunits")) {
      units.push_back(
          {owner, load::read_unit_record(row, save.rules, save.numbering, save.report)});
      unit_rows.push_back(&row);
    }
  }
  if (save.failed()) {
    return;
  }
  if (const std::optional<Failure> refusal = add_cities_and_units(save.game, cities, units)) {
    save.report.error(code::damaged_save, save.section("players").span, "{}", refusal->reason);
    return;
  }
  for (std::size_t i = 0; i < cities.size(); ++i) {
    read_rest_of_city(save, *city_rows[i], CityId(*cities[i].record.number));
  }
  for (std::size_t i = 0; i < units.size(); ++i) {
    read_rest_of_unit(save, *unit_rows[i], UnitId(*units[i].record.number));
  }
  // Requirements can read all of the above, so it comes before any output is derived.
  read_counters(save);
  derive_the_rest(save.game);
}

}  // namespace civrules::import
