#include "load/outcomes/records.hpp"

#include <fmt/core.h>

#include "base/copy_of.hpp"
#include "load/outcomes/formulas.hpp"
#include "load/sections/field_reader.hpp"
#include "rules/ruleset.hpp"

namespace civrules::load {
namespace {

/// The range of city and unit ids, coordinates and other large numbers.
constexpr IntegerBounds id_bounds{0, 1'000'000'000};

/// The numbers of activities in Freeciv 3.0, which has gaps where it has dropped some.
constexpr std::array<std::optional<Activity>, 21> stock_activities{
    Activity::idle,      Activity::pollution, std::nullopt,    Activity::mine,
    Activity::irrigate,  Activity::fortified, std::nullopt,    Activity::sentry,
    std::nullopt,        Activity::pillage,   Activity::go_to, Activity::explore,
    Activity::transform, std::nullopt,        std::nullopt,    Activity::fortifying,
    Activity::fallout,   std::nullopt,        Activity::base,  Activity::road,
    Activity::convert};

/// The item whose number stands in the column, if there is one.
template <class Item>
Item numbered_item(const FieldReader& row, std::string_view key, const std::vector<Item>& items) {
  int number = -1;
  row.read(key, number);
  const bool is_listed = number >= 0 && number < std::ssize(items);
  const Item item = is_listed ? items[static_cast<std::size_t>(number)] : Item();
  row.validate(item || number == -1, key, "be a name in quotes, or a number that stands for one");
  return item;
}

bool holds_string(const FieldReader& row, std::string_view key) {
  return row.has(key) && row.record().peek(key)->value().is_string();
}

/// Reads the numbers of one row into its record.
template <class Record>
struct RowNumberReader {
  using Field = std::optional<int> Record::*;

  /// Null for a row of a save, which has no formulas.
  RulesetLoader* loader;
  const FieldReader& row;
  Record& record;

  /// For a formula, it gives the number nearest to 0, which `set` replaces in play.
  std::optional<int> read(std::string_view key, IntegerBounds bounds,
                          std::function<void(Record&, int)> set) const {
    if (loader == nullptr || !row.mode().is_strict() || !holds_string(row, key)) {
      return row.integer(key, bounds);
    }
    const AmountRange range{bounds.min, bounds.max};
    record.computed.push_back(
        {std::string(key), *read_number(*loader, row, {key, range}), range, std::move(set)});
    return std::clamp(0, bounds.min, bounds.max);
  }
  void read(std::string_view key, Field field, IntegerBounds bounds) const {
    record.*field = read(key, bounds, [field](Record& to, int value) { to.*field = value; });
  }
  /// Reads a number that the game keeps at `least` or above. A lower one is accepted from a save,
  /// but not from an author.
  void read_at_least(std::string_view key, Field field, int least = 0,
                     IntegerBounds in_a_save = {}) const {
    read(key, field, row.mode().is_strict() ? IntegerBounds{least, in_a_save.max} : in_a_save);
  }
};
using UnitNumberReader = RowNumberReader<UnitRecord>;
using CityNumberReader = RowNumberReader<CityRecord>;

template <class Record>
void read_id_and_place(const RowNumberReader<Record>& numbers) {
  if (holds_string(numbers.row, "id")) {
    numbers.row.read("id", numbers.record.target);
  } else {
    numbers.record.number = numbers.row.integer("id", id_bounds);
  }
  numbers.read("x", &Record::x, id_bounds);
  numbers.read("y", &Record::y, id_bounds);
}

template <class Flag>
std::optional<Flag> read_flag(const FieldReader& row, std::string_view key,
                              const FlagNames<Flag>& flags) {
  const auto name = row.string(key);
  const auto position =
      name && !name->text.empty() ? row.choice(key, *name, flags.names()) : std::nullopt;
  return position ? std::optional(static_cast<Flag>(*position)) : std::nullopt;
}

/// An author may write names where a save has numbers.
void read_activity(const FieldReader& row, const SaveNumbering& numbering, UnitRecord& unit) {
  if (holds_string(row, "activity")) {
    row.read("activity", unit.activity.emplace());
  } else {
    unit.activity = numbered_item(row, "activity", numbering.activities);
  }
  if (holds_string(row, "activity_tgt")) {
    row.read("activity_tgt", unit.activity_target);
  } else {
    unit.activity_target = numbered_item(row, "activity_tgt", numbering.extras);
  }
}

std::optional<BuildingSet> read_buildings(const FieldReader& row, const SaveNumbering& numbering) {
  const auto text = row.string("improvements");
  if (!text) {
    return std::nullopt;
  }
  BuildingSet buildings;
  if (text->text.find_first_not_of("01") != std::string_view::npos) {
    for (const std::string_view piece : split(text->text, ';')) {
      const Token name{trim(piece), text->span};
      const int id =
          name.text.empty()
              ? -1
              : look_up(*row.origin().rules, RequirementValueKind::building, name, row.report());
      if (id >= 0) {
        buildings.insert(BuildingId(id));
      }
    }
    return buildings;
  }
  if (text->text.find('1', numbering.buildings.size()) != std::string_view::npos) {
    row.report().error(code::bad_value, text->span, "this has more digits than the {} buildings",
                       numbering.buildings.size());
  }
  for (std::size_t i = 0; i < std::min(text->text.size(), numbering.buildings.size()); ++i) {
    if (text->text[i] == '1' && numbering.buildings[i]) {
      buildings.insert(numbering.buildings[i]);
    }
  }
  return buildings;
}

/// If no kind is given, a building of that name is preferred to a unit type.
std::optional<ProductionTarget> read_product(const FieldReader& row, const std::string& kind_key,
                                             const std::string& name_key) {
  const Ruleset& rules = *row.origin().rules;
  const auto kind = row.string(kind_key);
  const auto name = row.string(name_key);
  if (!name || name->text.empty() || (kind && same_name(kind->text, "None"))) {
    return std::nullopt;
  }
  row.validate(!kind || same_name(kind->text, "UnitType") || same_name(kind->text, "Building"),
               kind_key, R"(be "Building" or "UnitType")");
  const bool is_unit = kind
                           ? same_name(kind->text, "UnitType")
                           : !rules.buildings.find(name->text) && rules.unit_types.find(name->text);
  const int id =
      look_up(rules, is_unit ? RequirementValueKind::unit_type : RequirementValueKind::building,
              *name, row.report());
  if (id < 0) {
    return std::nullopt;
  }
  return is_unit ? ProductionTarget(UnitTypeId(id)) : ProductionTarget(BuildingId(id));
}

void read_production(const CityNumberReader& numbers) {
  const auto& [loader, row, city] = numbers;
  city.production = read_product(row, "currently_building_kind", "currently_building_name");
  city.changed_from = read_product(row, "changed_from_kind", "changed_from_name");
  numbers.read_at_least("before_change_shields", &CityRecord::before_change_shields);
  numbers.read_at_least("caravan_shields", &CityRecord::caravan_shields);
  numbers.read_at_least("disbanded_shields", &CityRecord::disbanded_shields);
  numbers.read_at_least("last_turns_shield_surplus", &CityRecord::last_shield_surplus);

  const int length = row.integer("wl_length", non_negative).value_or(non_negative.max);
  for (int i = 0; i < length && row.has(fmt::format("wl_value{}", i)); ++i) {
    if (auto product =
            read_product(row, fmt::format("wl_kind{}", i), fmt::format("wl_value{}", i))) {
      city.worklist.push_back(*product);
    }
  }
}

void read_routes(const FieldReader& row, CityRecord& city) {
  for (int i = 0;; ++i) {
    TradeRouteRecord route{row.integer(fmt::format("traderoute{}", i), id_bounds).value_or(0)};
    if (route.partner == 0) {
      return;
    }
    row.read(fmt::format("route_direction{}", i), route.direction);
    row.read(fmt::format("route_good{}", i), route.goods);
    city.routes.push_back(route);
  }
}

void read_people(const CityNumberReader& numbers, const SaveNumbering& numbering) {
  const auto& [loader, row, city] = numbers;
  constexpr IntegerBounds headcount{0, limits::city_size};
  numbers.read("size", &CityRecord::size, {1, limits::city_size});
  for (std::size_t i = 0; i < numbering.specialists.size(); ++i) {
    const auto count = numbers.read(
        fmt::format("nspe{}", i), headcount,
        [at = city.specialists.size()](CityRecord& to, int n) { to.specialists[at].second = n; });
    if (count && numbering.specialists[i]) {
      city.specialists.emplace_back(numbering.specialists[i], *count);
    }
  }
  constexpr std::string_view prefix = "citizen";
  for (const syntax::SectionEntry& cell : row.record().entries) {
    const std::string_view key = cell.key.text;
    const auto player =
        key.starts_with(prefix) ? parse_integer(key.substr(prefix.size())) : std::nullopt;
    if (player && *player >= 0 && *player < limits::players) {
      const auto count = numbers.read(
          key, headcount,
          [at = city.citizens.size()](CityRecord& to, int n) { to.citizens[at].second = n; });
      city.citizens.emplace_back(static_cast<int>(*player), count.value_or(0));
    }
  }
}

UnitRecord read_unit_row(RulesetLoader* loader, const FieldReader& cells,
                         const SaveNumbering& numbering) {
  const Ruleset& rules = *cells.origin().rules;
  UnitRecord unit{.span = cells.span()};
  const UnitNumberReader numbers{loader, cells, unit};
  read_id_and_place(numbers);
  cells.read("type_by_name", unit.type);
  unit.type_from_role = read_flag(cells, "type_from_role", rules.unit_roles);
  unit.type_from_flag = read_flag(cells, "type_from_flag", rules.unit_flags);
  cells.read("pick", unit.pick);
  numbers.read("nationality", &UnitRecord::nationality, {0, limits::players - 1});
  numbers.read("veteran", &UnitRecord::veteran, non_negative);
  numbers.read("hp", &UnitRecord::hit_points, positive);
  numbers.read("moves", &UnitRecord::moves, non_negative);
  numbers.read("fuel", &UnitRecord::fuel, non_negative);
  numbers.read("homecity", &UnitRecord::home_city, id_bounds);
  numbers.read_at_least("born", &UnitRecord::born);
  read_activity(cells, numbering, unit);
  numbers.read("activity_count", &UnitRecord::activity_points, non_negative);
  numbers.read("transported_by", &UnitRecord::transported_by, {-1, id_bounds.max});
  cells.read("carrying", unit.carrying);
  numbers.read("ord_map", &UnitRecord::rank_on_tile, {});
  numbers.read("ord_city", &UnitRecord::rank_in_home, {});
  unit.moved = cells.boolean("moved");
  unit.paradropped = cells.boolean("paradropped");
  return unit;
}

CityRecord read_city_row(RulesetLoader* loader, const FieldReader& cells,
                         const SaveNumbering& numbering) {
  CityRecord city{.span = cells.span()};
  const CityNumberReader numbers{loader, cells, city};
  read_id_and_place(numbers);
  if (const auto name = cells.string("name"); name && !name->text.empty()) {
    city.name = name->text;
  }
  numbers.read("original", &CityRecord::founder, {-1, limits::players - 1});
  read_people(numbers, numbering);
  read_routes(cells, city);
  city.buildings = read_buildings(cells, numbering);
  numbers.read("city_radius_sq", &CityRecord::radius_sq, city_radius_sq);
  numbers.read_at_least("food_stock", &CityRecord::food_stock);
  numbers.read_at_least("shield_stock", &CityRecord::shield_stock);
  numbers.read_at_least("history", &CityRecord::history, 0, {-id_bounds.max, id_bounds.max});
  city.was_happy = cells.boolean("was_happy");
  numbers.read_at_least("rapture", &CityRecord::rapture_turns);
  numbers.read_at_least("anarchy", &CityRecord::disorder_turns);
  numbers.read_at_least("turn_founded", &CityRecord::turn_founded);
  numbers.read_at_least("turn_plague", &CityRecord::turn_plague, -1);
  numbers.read_at_least("turn_last_built", &CityRecord::turn_last_built);
  numbers.read_at_least("airlift", &CityRecord::airlifts);
  numbers.read_at_least("steal", &CityRecord::tech_thefts);
  city.did_buy = cells.boolean("did_buy");
  city.did_sell = cells.boolean("did_sell");
  read_production(numbers);
  return city;
}

}  // namespace

SaveNumbering numbering_of(const Ruleset& rules) {
  return {copy_of(rules.buildings.ids()),
          copy_of(rules.specialists.ids()),
          copy_of(rules.extras.ids()),
          {stock_activities.begin(), stock_activities.end()}};
}

UnitRecord read_unit_record(RulesetLoader& loader, const FieldReader& cells,
                            const SaveNumbering& numbering) {
  return read_unit_row(&loader, cells, numbering);
}

CityRecord read_city_record(RulesetLoader& loader, const FieldReader& cells,
                            const SaveNumbering& numbering) {
  return read_city_row(&loader, cells, numbering);
}

UnitRecord read_unit_record(const syntax::EntrySet& row, const Ruleset& rules,
                            const SaveNumbering& numbering, Report& report) {
  return read_unit_row(nullptr, FieldReader(row, {&rules, &report, {.tolerant = true}}), numbering);
}

CityRecord read_city_record(const syntax::EntrySet& row, const Ruleset& rules,
                            const SaveNumbering& numbering, Report& report) {
  return read_city_row(nullptr, FieldReader(row, {&rules, &report, {.tolerant = true}}), numbering);
}

}  // namespace civrules::load
