#include "load/outcomes/records.hpp"

#include <fmt/core.h>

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

/// Reads a number that the game keeps at `least` or above. A lower one is accepted from a save, but
/// not from an author.
std::optional<int> read_at_least(const FieldReader& row, std::string_view key, int least = 0,
                                 IntegerBounds in_a_save = {}) {
  return row.integer(key, row.mode().is_strict() ? IntegerBounds{least, in_a_save.max} : in_a_save);
}

bool holds_string(const FieldReader& row, std::string_view key) {
  return row.has(key) && row.record().peek(key)->value().is_string();
}

template <class RowRecord>
RowRecord start_record(const FieldReader& row) {
  RowRecord record{.span = row.span()};
  if (holds_string(row, "id")) {
    row.read("id", record.target);
  } else {
    record.number = row.integer("id", id_bounds);
  }
  record.x = row.integer("x", id_bounds);
  record.y = row.integer("y", id_bounds);
  return record;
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
  unit.activity_points = row.integer("activity_count", non_negative);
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

void read_production(const FieldReader& row, CityRecord& city) {
  city.production = read_product(row, "currently_building_kind", "currently_building_name");
  city.changed_from = read_product(row, "changed_from_kind", "changed_from_name");
  city.before_change_shields = read_at_least(row, "before_change_shields");
  city.caravan_shields = read_at_least(row, "caravan_shields");
  city.disbanded_shields = read_at_least(row, "disbanded_shields");
  city.last_shield_surplus = read_at_least(row, "last_turns_shield_surplus");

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

void read_people(const FieldReader& row, const SaveNumbering& numbering, CityRecord& city) {
  constexpr IntegerBounds headcount{0, limits::city_size};
  city.size = row.integer("size", {1, limits::city_size});
  for (std::size_t i = 0; i < numbering.specialists.size(); ++i) {
    const auto count = row.integer(fmt::format("nspe{}", i), headcount);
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
      city.citizens.emplace_back(static_cast<int>(*player),
                                 row.integer(key, headcount).value_or(0));
    }
  }
}

template <class IdType>
std::vector<IdType> listed(IdRange<IdType> ids) {
  std::vector<IdType> all;
  for (const IdType id : ids) {
    all.push_back(id);
  }
  return all;
}

}  // namespace

SaveNumbering numbering_of(const Ruleset& rules) {
  return {listed(rules.buildings.ids()),
          listed(rules.specialists.ids()),
          listed(rules.extras.ids()),
          {stock_activities.begin(), stock_activities.end()}};
}

UnitRecord read_unit_record(const FieldReader& cells, const SaveNumbering& numbering) {
  const Ruleset& rules = *cells.origin().rules;
  auto unit = start_record<UnitRecord>(cells);
  cells.read("type_by_name", unit.type);
  unit.type_from_role = read_flag(cells, "type_from_role", rules.unit_roles);
  unit.type_from_flag = read_flag(cells, "type_from_flag", rules.unit_flags);
  cells.read("pick", unit.pick);
  unit.nationality = cells.integer("nationality", {0, limits::players - 1});
  unit.veteran = cells.integer("veteran", non_negative);
  unit.hit_points = cells.integer("hp", positive);
  unit.moves = cells.integer("moves", non_negative);
  unit.fuel = cells.integer("fuel", non_negative);
  unit.home_city = cells.integer("homecity", id_bounds);
  unit.born = read_at_least(cells, "born");
  read_activity(cells, numbering, unit);
  unit.transported_by = cells.integer("transported_by", {-1, id_bounds.max});
  cells.read("carrying", unit.carrying);
  unit.rank_on_tile = cells.integer("ord_map");
  unit.rank_in_home = cells.integer("ord_city");
  unit.moved = cells.boolean("moved");
  unit.paradropped = cells.boolean("paradropped");
  return unit;
}

CityRecord read_city_record(const FieldReader& cells, const SaveNumbering& numbering) {
  auto city = start_record<CityRecord>(cells);
  if (const auto name = cells.string("name"); name && !name->text.empty()) {
    city.name = name->text;
  }
  city.founder = cells.integer("original", {-1, limits::players - 1});
  read_people(cells, numbering, city);
  read_routes(cells, city);
  city.buildings = read_buildings(cells, numbering);
  city.radius_sq = cells.integer("city_radius_sq", city_radius_sq);
  city.food_stock = read_at_least(cells, "food_stock");
  city.shield_stock = read_at_least(cells, "shield_stock");
  city.history = read_at_least(cells, "history", 0, {-id_bounds.max, id_bounds.max});
  city.was_happy = cells.boolean("was_happy");
  city.rapture_turns = read_at_least(cells, "rapture");
  city.disorder_turns = read_at_least(cells, "anarchy");
  city.turn_founded = read_at_least(cells, "turn_founded");
  city.turn_plague = read_at_least(cells, "turn_plague", -1);
  city.turn_last_built = read_at_least(cells, "turn_last_built");
  city.airlifts = read_at_least(cells, "airlift");
  city.tech_thefts = read_at_least(cells, "steal");
  city.did_buy = cells.boolean("did_buy");
  city.did_sell = cells.boolean("did_sell");
  read_production(cells, city);
  return city;
}

UnitRecord read_unit_record(const syntax::EntrySet& row, const Ruleset& rules,
                            const SaveNumbering& numbering, Report& report) {
  return read_unit_record(FieldReader(row, {&rules, &report, {.tolerant = true}}), numbering);
}

CityRecord read_city_record(const syntax::EntrySet& row, const Ruleset& rules,
                            const SaveNumbering& numbering, Report& report) {
  return read_city_record(FieldReader(row, {&rules, &report, {.tolerant = true}}), numbering);
}

}  // namespace civrules::load
