#include "author/export/lua/outcomes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/export/lua/formulas.hpp"
#include "author/versions_text.hpp"
#include "rules/wording.hpp"

// The functions `act.*` and `word.*` are those of data/export/outcomes.lua.

namespace civrules::author {
namespace {

/// The items of a Lua table, each as Lua code.
using LuaItems = std::vector<std::string>;

/// How much an outcome disturbs the server while that is in the middle of its own work. The script
/// postpones an outcome that is too disruptive for the signal: see data/export/events.lua.
enum class ServerDisruption : std::uint8_t {
  none,
  /// It may add units or cities, or make the server scan the map, as a new tech or extra does.
  adds_pieces,
  /// It may remove a unit or a city.
  removes_pieces
};

bool sets_more_than_a_script_can(const UnitRecord& row) {
  return row.nationality || row.fuel || row.born ||
         row.activity.value_or(Activity::idle) != Activity::idle ||
         row.transported_by.value_or(-1) != -1 || row.carrying;
}

bool sets_more_than_a_script_can(const CityRecord& row) {
  return row.size.value_or(1) != 1 || row.founder || !row.specialists.empty() ||
         !row.citizens.empty() || !row.routes.empty() ||
         (row.buildings && !row.buildings->empty()) || row.radius_sq ||
         row.food_stock.value_or(0) != 0 || row.shield_stock.value_or(0) != 0 ||
         row.history.value_or(0) != 0 || row.turn_founded || row.production ||
         !row.worklist.empty();
}

bool suits_terrain(const Extra& extra, ExtraId id, const Terrain& terrain) {
  return extra.resource ? std::ranges::count(terrain.resources, id) > 0 : admits(terrain, extra);
}

/// The extra's requirements on its tile. Those on the builder do not apply to an outcome.
Condition tile_condition_of(const Extra& extra) {
  const Requirement centre =
      requirement_of(RequirementKind::city_tile, CityTileProperty::center, Range::tile);
  Condition condition;
  for (const ConditionLiteral& row :
       extra.resource ? std::vector<ConditionLiteral>() : literals(extra.reqs)) {
    const Requirement& test = row.requirement();
    if (test == centre || (info_of(test.kind).test.is_of_ground() && test.range >= Range::tile &&
                           test.range < Range::city)) {
      condition.operands.push_back(row.present ? *row.atom : Condition::negation(*row.atom));
    }
  }
  if (extra.base && extra.base->border_sq >= 0) {
    condition.operands.push_back(Condition::negation(Condition::atom(centre)));
  }
  return condition;
}

MessageTemplate joined(MessageTemplate first, std::string_view between,
                       const MessageTemplate& second) {
  if (!first.empty() && !second.empty()) {
    first.push_back({std::string(between)});
  }
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void add_parts(LuaItems& message, std::string_view text, std::string_view placeholder) {
  if (!text.empty()) {
    message.push_back(lua_string(text));
  }
  if (!placeholder.empty()) {
    message.push_back(fmt::format("word.{}", placeholder));
  }
}

/// Writes the Lua table of one outcome, and notes what a script cannot do.
class OutcomeWriter {
 public:
  OutcomeWriter(LuaScriptTables& tables, const Outcome& outcome, ExportProblems& problems)
      : tables_(tables), rules_(tables.rules), outcome_(outcome), problems_(problems) {}

  LuaItems write() && {
    write_action();
    write_amount();
    write_message();
    write_sequels();
    return std::move(fields_);
  }

 private:
  void add(std::string_view key, std::string_view value) {
    fields_.push_back(fmt::format("{} = {}", key, value));
  }
  /// Sets the function of `act` that applies the outcome.
  void set_action(std::string_view action, ServerDisruption disruption) {
    add("does", fmt::format("act.{}", action));
    if (disruption != ServerDisruption::none) {
      add("disruption",
          disruption == ServerDisruption::adds_pieces ? "ADDS_PIECES" : "REMOVES_PIECES");
    }
  }
  void set_action(std::string_view action, ServerDisruption disruption,
                  const NamedDefinition& thing) {
    set_action(action, disruption);
    add("name", lua_string(thing.name));
  }
  /// The same for an extra or an event, whose display name a script cannot ask the server for.
  void set_action_with_title(std::string_view action, ServerDisruption disruption,
                             const NamedDefinition& thing) {
    set_action(action, disruption, thing);
    if (thing.display_name != thing.name) {
      add("title", lua_string(thing.display_name));
    }
  }
  void refuse(Span place, std::string_view what) {
    problems_.push_back(
        {place, fmt::format("a script of {} cannot {}", server_name(rules_.dialect), what)});
  }
  /// Refuses the outcome in the versions before `first`.
  void require(Dialect first, std::string_view what) {
    if (rules_.dialect < first) {
      refuse(outcome_.span, what);
    }
  }
  void add_formula(std::string_view key, const Formula& formula, AmountRange range) {
    add(key, lua_number(tables_, formula, range, outcome_.span, problems_));
  }

  void write_sequels() {
    if (outcome_.delay) {
      add_formula("delay", *outcome_.delay, from_zero);
    }
    if (outcome_.target) {
      add("target", tables_.refer_to(outcome_.target));
    }
    LuaItems followers;
    for (const OutcomeId id : outcome_.then) {
      followers.push_back(tables_.refer_to(id));
    }
    if (!followers.empty()) {
      add("next", lua_table(followers));
    }
    if (outcome_.otherwise) {
      add("otherwise", tables_.refer_to(outcome_.otherwise));
    }
  }

  void write_amount() {
    const Formula& amount = outcome_.amount;
    const bool adds = info_of(outcome_.kind).keys.contains(OutcomeKey::amount);
    if (!amount.is_number() || (amount.number != 0 && (outcome_.named < 0 || adds))) {
      add_formula("amount", amount, info_of(outcome_.kind).amounts);
    }
  }

  void write_action() {
    switch (outcome_.kind) {
      case OutcomeKind::gold: return set_action("gold", ServerDisruption::none);
      case OutcomeKind::give_tech: return write_techs();
      case OutcomeKind::units: return write_units();
      case OutcomeKind::cities: return write_cities();
      case OutcomeKind::set_variable: return write_variable("set_variable");
      case OutcomeKind::clear_variable: return write_variable("clear_variable");
      case OutcomeKind::add_variable: return write_variable("add_variable");
      case OutcomeKind::add_extra: return write_new_extra();
      case OutcomeKind::remove_extra:
        return set_action_with_title("remove_extra", ServerDisruption::removes_pieces,
                                     rules_.extras[outcome_.as<ExtraId>()]);
      case OutcomeKind::change_terrain:
        return set_action("change_terrain", ServerDisruption::removes_pieces,
                          rules_.terrains[outcome_.as<TerrainId>()]);
      case OutcomeKind::fire_event:
        return set_action_with_title("fire_event", ServerDisruption::none,
                                     rules_.events[outcome_.as<EventId>()]);
      case OutcomeKind::partisans:
        set_action("partisans", ServerDisruption::adds_pieces);
        return add("radius_sq", std::to_string(rules_.city.radius_sq));
      case OutcomeKind::barbarians:
        return set_action("barbarians", ServerDisruption::removes_pieces);
      case OutcomeKind::kill_unit: return set_action("kill_unit", ServerDisruption::removes_pieces);
      case OutcomeKind::victory: return set_action("victory", ServerDisruption::none);
      case OutcomeKind::message: return set_action("message", ServerDisruption::none);
      case OutcomeKind::nothing: return set_action("nothing", ServerDisruption::none);
      case OutcomeKind::bulbs: return write_bulbs();
      case OutcomeKind::give_building: return write_building("give_building");
      case OutcomeKind::remove_building: return write_building("remove_building");
      case OutcomeKind::give_discovery: return write_discovery("give_discovery");
      case OutcomeKind::remove_discovery: return write_discovery("remove_discovery");
      case OutcomeKind::reveal_map:
        require(Dialect::v3_1, "reveal the map");
        return set_action("reveal_map", ServerDisruption::adds_pieces);
      case OutcomeKind::label_tile:
        set_action("label_tile", ServerDisruption::none);
        return add("label", lua_message(rules_, outcome_.label));
      case OutcomeKind::move_unit:
        require(Dialect::v3_1, "move a unit without its conquering what is there");
        tables_.need_range(Range::alliance, outcome_.span, problems_);
        return set_action("move_unit", ServerDisruption::removes_pieces);
      case OutcomeKind::add_hit_points:
        if (rules_.dialect < Dialect::v3_2 || !add_hit_point_probes(tables_)) {
          refuse(outcome_.span, "change a unit's health");
        }
        return set_action("add_hit_points", ServerDisruption::adds_pieces);
      case OutcomeKind::add_moves:
        require(Dialect::v3_2, "change a unit's moves");
        return set_action("add_moves", ServerDisruption::adds_pieces);
      case OutcomeKind::add_citizens: return refuse(outcome_.span, "change a city's size");
      case OutcomeKind::add_food: return refuse(outcome_.span, "change a city's food");
      case OutcomeKind::add_shields: return refuse(outcome_.span, "change a city's shields");
      case OutcomeKind::add_veteran: return refuse(outcome_.span, "change a unit's rank");
      case OutcomeKind::add_fuel: return refuse(outcome_.span, "change a unit's fuel");
      case OutcomeKind::set_relation: return refuse(outcome_.span, "change a relation");
      case OutcomeKind::choice: return write_choice();
    }
  }

  void write_choice() {
    const EventChoice& choice = rules_.choices[outcome_.as<EventChoiceId>()];
    if (!tables_.probes.add_slider(choice.options.size())) {
      problems_.push_back(
          {outcome_.span, "the ruleset leaves no effect type free to read an answer by"});
    }
    set_action("choice", ServerDisruption::none);
    add("text", lua_message(rules_, joined(choice.title, ": ", choice.text)));
    LuaItems options;
    for (const ChoiceOptionId id : choice.options) {
      const ChoiceOption& option = rules_.options[id];
      LuaItems fields{"rule = " + tables_.refer_to(option.outcome),
                      "text = " + lua_message(rules_, joined(option.text, " ", option.help))};
      if (!option.condition.is_trivial()) {
        fields.push_back("when = " + lua_condition(tables_, option.condition, {}, problems_));
      }
      if (option.weight) {
        fields.push_back("weight = " +
                         lua_number(tables_, *option.weight, {}, option.span, problems_));
      }
      options.push_back(lua_block(fields));
      if (id == choice.default_option) {
        add("default", std::to_string(options.size()));
      }
    }
    add("options", lua_block(options));
  }

  void write_bulbs() {
    require(Dialect::v3_1, "give bulbs");
    if (rules_.dialect == Dialect::v3_1 && possible_values(outcome_.amount).min < 0) {
      refuse(outcome_.span, "take bulbs, since it cannot see how many there are");
    }
    set_action("bulbs", ServerDisruption::adds_pieces);
  }

  void write_building(std::string_view action) {
    const Building& building = rules_.buildings[outcome_.as<BuildingId>()];
    require(Dialect::v3_1, "give or remove a building");
    if (rules_.dialect > Dialect::v3_0 && building.genus >= BuildingGenus::special) {
      refuse(outcome_.span, "give or remove a building of this genus");
    }
    set_action(action, ServerDisruption::adds_pieces, building);
  }

  void write_discovery(std::string_view action) {
    const auto id = outcome_.as<DiscoveryId>();
    if (tables_.left_out.discoveries.contains(id)) {
      problems_.push_back({outcome_.span, "its discovery is left out"});
    }
    set_action(action, ServerDisruption::none, rules_.discoveries[id]);
  }

  void write_variable(std::string_view action) {
    set_action(action, ServerDisruption::none, rules_.variables[outcome_.as<RuleVariableId>()]);
    add("range", lua_string(name_of(outcome_.range)));
    if (outcome_.turns) {
      add_formula("turns", *outcome_.turns, from_one);
    }
  }

  void write_techs() {
    if (const auto tech = outcome_.as<TechId>()) {
      return set_action("tech", ServerDisruption::adds_pieces, rules_.techs[tech]);
    }
    if (outcome_.picks_free_tech) {
      return set_action("free_techs", ServerDisruption::adds_pieces);
    }
    set_action("random_techs", ServerDisruption::adds_pieces);
    LuaItems techs;
    for (const TechId id : rules_.techs.ids()) {
      if (rules_.is_in_tech_tree(id)) {
        techs.push_back(tech_row(id));
      }
    }
    tables_.lists.add("techs", lua_block(techs));
  }

  std::string tech_row(TechId id) {
    const Tech& tech = rules_.techs[id];
    TechSet needs{tech.req1, tech.req2};
    TechSet seen;
    add_roots(id, needs, seen);
    needs.erase(tech_none);
    LuaItems names;
    for (const TechId needed : needs) {
      names.push_back(lua_string(rules_.techs[needed].name));
    }
    LuaItems row{"name = " + lua_string(tech.name), "needs = " + lua_table(names)};
    if (tech.research_reqs.is_trivial()) {
      return lua_table(row);
    }
    row.push_back("when = " + lua_condition(tables_, tech.research_reqs, {}, problems_));
    return lua_block(row);
  }

  /// Collects the root requirements that a tech has or inherits. With the root "None" it has none.
  void add_roots(TechId id, TechSet& roots, TechSet& seen) const {
    const Tech& tech = rules_.techs[id];
    if (id == tech_none || tech.root_req == tech_none || seen.contains(id)) {
      return;
    }
    seen.insert(id);
    if (tech.root_req) {
      roots.insert(tech.root_req);
      add_roots(tech.root_req, roots, seen);
    }
    add_roots(tech.req1, roots, seen);
    add_roots(tech.req2, roots, seen);
  }

  void write_new_extra() {
    const auto id = outcome_.as<ExtraId>();
    const Extra& extra = rules_.extras[id];
    set_action_with_title("add_extra", ServerDisruption::adds_pieces, extra);
    add("terrains", tables_.lists.add("terrains for " + extra.name,
                                      lua_set(rules_.terrains, [&](const Terrain& terrain) {
                                        return suits_terrain(extra, id, terrain);
                                      })));
    add("suits", lua_condition(tables_, tile_condition_of(extra), {}, problems_));
  }

  /// The script must be able to tell allies, as a new unit or city may share a tile only with them.
  void prepare_rows(const auto& rows) {
    tables_.need_range(Range::alliance, outcome_.span, problems_);
    for (const auto& row : rows) {
      if (!row.computed.empty()) {
        problems_.push_back({row.span, "an exported table can have no formula"});
      }
    }
  }

  static void add_number(LuaItems& row, std::string_view key, std::optional<int> number) {
    if (number) {
      row.push_back(fmt::format("{} = {}", key, *number));
    }
  }

  static LuaItems position_of(const auto& record) {
    LuaItems row;
    if (record.x && record.y) {
      add_number(row, "x", record.x);
      add_number(row, "y", record.y);
    }
    return row;
  }

  void write_units() {
    set_action("units", ServerDisruption::adds_pieces);
    prepare_rows(outcome_.units);
    LuaItems rows;
    for (const UnitRecord& record : outcome_.units) {
      if (record.target == OutcomeRowTarget::self) {
        refuse(record.span, "change a unit");
      } else if (sets_more_than_a_script_can(record)) {
        refuse(record.span,
               "give a new unit more than its type, place, rank, health, moves and home");
      }
      if (record.target == OutcomeRowTarget::new_one) {
        rows.push_back(lua_table(unit_row(record)));
      }
    }
    add("rows", lua_table(rows));
  }

  /// Lists the type's limits, so that the script can cap a new unit's veteran level and hit points.
  /// Freeciv does not cap them.
  void list_limits(const UnitType& type) {
    tables_.lists.add("limits of " + type.name,
                      fmt::format("{{ veteran = {}, hp = {} }}", type.veteran_levels.size() - 1,
                                  type.hit_points));
  }

  LuaItems unit_row(const UnitRecord& record) {
    const auto fits = [&](const UnitType& type) {
      return record.type ? &type == &rules_.unit_types[record.type]
                         : has_role_and_flag_of(record, type);
    };
    for (const UnitType& type : rules_.unit_types) {
      if (fits(type) && (record.veteran.value_or(0) > 0 || record.hit_points)) {
        list_limits(type);
      }
    }
    LuaItems row = position_of(record);
    row.push_back("types = " + lua_table(lua_names(rules_.unit_types, fits)));
    if (!record.type && record.pick == UnitTypePick::newest) {
      row.push_back("newest = " + lua_string(record.type_from_role
                                                 ? rules_.unit_roles[*record.type_from_role]
                                                 : rules_.unit_flags[*record.type_from_flag]));
    } else if (record.pick == UnitTypePick::first) {
      row.emplace_back("first = true");
    }
    add_number(row, "veteran", record.veteran);
    add_number(row, "hp", record.hit_points ? std::max(record.hit_points, {1}) : std::nullopt);
    add_number(row, "moves", record.moves);
    add_number(row, "home", record.home_city);
    return row;
  }

  void write_cities() {
    set_action("cities", ServerDisruption::adds_pieces);
    prepare_rows(outcome_.cities);
    LuaItems rows;
    for (const CityRecord& record : outcome_.cities) {
      if (record.target == OutcomeRowTarget::self) {
        refuse(record.span, "change a city");
      } else if (sets_more_than_a_script_can(record)) {
        refuse(record.span, "found any but a bare city of size 1");
      }
      LuaItems row = position_of(record);
      if (record.name) {
        row.push_back("name = " + lua_string(*record.name));
      }
      rows.push_back(lua_table(row));
    }
    add("rows", lua_table(rows));
    tables_.lists.add("terrains without cities",
                      lua_set(rules_.terrains, [](const Terrain& terrain) {
                        return terrain.flags.contains(TerrainFlag::no_cities);
                      }));
  }

  void write_message() {
    LuaItems audience;
    for (const Audience each : outcome_.audience) {
      audience.push_back(lua_string(name_of(each)));
    }
    if (outcome_.audience.contains(Audience::team)) {
      tables_.need_range(Range::team, outcome_.span, problems_);
    }
    if (outcome_.message.empty()) {
      LuaItems parts;
      for_each_piece(
          outcome_.audience.contains(Audience::player) ? default_message(outcome_) : "",
          [&](std::string_view text, std::string_view word) { add_parts(parts, text, word); });
      return parts.empty() ? void() : add("message", lua_table(parts));
    }
    add("message", lua_message(rules_, outcome_.message));
    if (outcome_.audience != BitSet{Audience::player}) {
      add("audience", "set_of(" + lua_table(audience) + ")");
    }
  }

  LuaScriptTables& tables_;
  const Ruleset& rules_;
  const Outcome& outcome_;
  ExportProblems& problems_;
  LuaItems fields_;
};

}  // namespace

LuaItems lua_outcome(LuaScriptTables& tables, OutcomeId outcome, ExportProblems& problems) {
  return OutcomeWriter(tables, tables.rules.outcomes[outcome], problems).write();
}

std::string lua_message(const Ruleset& rules, const MessageTemplate& message) {
  LuaItems parts;
  for (const MessageSegment& part : message) {
    std::string placeholder(part.placeholder ? name_of(*part.placeholder) : "");
    if (part.placeholder == MessagePlaceholder::variable) {
      placeholder += fmt::format("({})", lua_string(rules.variables[part.variable].name));
    }
    add_parts(parts, part.text, placeholder);
  }
  return lua_table(parts);
}

}  // namespace civrules::author
