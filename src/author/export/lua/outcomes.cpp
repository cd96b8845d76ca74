#include "author/export/lua/outcomes.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "rules/events/formula.hpp"
#include "rules/wording.hpp"

// The functions `act.*` and `word.*` are those of data/export/outcomes.lua.

namespace civrules::author {
namespace {

/// The items of a Lua table, each as Lua code.
using LuaItems = std::vector<std::string>;

/// A `Formula` as a Lua expression.
struct LuaFormula {
  std::string code;
  /// An upper bound on its absolute value.
  double bound = 0;
  /// Whether it needs brackets as an operand of `*` or `-`.
  bool is_sum = false;
  /// Whether it may raise an error, as on overflow.
  bool may_fail = false;

  std::string bracketed() const { return is_sum ? "(" + code + ")" : code; }
};

/// Lua's own operators wrap at 64 bits, so a step that could get there calls a function that
/// checks.
LuaFormula formula_of(const Formula& amount) {
  constexpr double safe_bound = 0x1p62;
  constexpr double most_cities_or_turns = 0x1p31;
  const LuaFormula a = amount.operands.empty() ? LuaFormula() : formula_of(amount.operands.front());
  const LuaFormula b =
      amount.operands.size() < 2 ? LuaFormula() : formula_of(amount.operands.back());
  const bool may_fail = a.may_fail || b.may_fail;
  const auto call = [&](std::string_view function, double bound, bool checks) {
    return LuaFormula{fmt::format("{}({}, {})", function, a.code, b.code),
                      std::min(bound, 2 * safe_bound), false, may_fail || checks};
  };
  const auto step = [&](std::string_view function, std::string code, double bound, bool is_sum) {
    return bound > safe_bound ? call(function, bound, true)
                              : LuaFormula{std::move(code), bound, is_sum, may_fail};
  };
  switch (amount.op) {
    // The outcome is refused if it has one of the words here.
    case Formula::Op::food:
    case Formula::Op::shields:
    case Formula::Op::units:
    case Formula::Op::techs:
    case Formula::Op::gold:
    case Formula::Op::bulbs:
    case Formula::Op::hit_points:
    case Formula::Op::distance:
    case Formula::Op::variable:
    case Formula::Op::count:
    case Formula::Op::number: break;
    case Formula::Op::size: return {"size(e)", limits::city_size};
    case Formula::Op::cities: return {"cities(e)", most_cities_or_turns};
    case Formula::Op::turn: return {"today().turn", most_cities_or_turns};
    case Formula::Op::add: return step("add", a.code + " + " + b.code, a.bound + b.bound, true);
    case Formula::Op::subtract:
      return step("subtract", a.code + " - " + b.bracketed(), a.bound + b.bound, true);
    case Formula::Op::multiply:
      return step("multiply", a.bracketed() + " * " + b.bracketed(), a.bound * b.bound, false);
    case Formula::Op::divide: return call("divide", a.bound, true);
    case Formula::Op::min: return call("min", std::max(a.bound, b.bound), false);
    case Formula::Op::max: return call("max", std::max(a.bound, b.bound), false);
    case Formula::Op::random: return {"rand(" + a.code + ")", a.bound, false, true};
  }
  return {std::to_string(amount.number), std::abs(static_cast<double>(amount.number))};
}

/// The outcome's amount, with a range check if it could be outside the range of the outcome's kind.
LuaFormula amount_formula(const Outcome& outcome) {
  LuaFormula formula = formula_of(outcome.amount);
  const auto [least, most] = info_of(outcome.kind).amounts;
  const bool fits = outcome.amount.op == Formula::Op::number
                        ? static_cast<bool>(check_range(outcome.amount.number, {least, most}))
                        : formula.bound < static_cast<double>(std::min(-least, most));
  if (!fits) {
    formula.code = fmt::format("within({}, {}, {})", formula.code, least, most);
    formula.may_fail = true;
  }
  return formula;
}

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

/// Writes the Lua table of one outcome, and notes what a script cannot do.
class OutcomeWriter {
 public:
  OutcomeWriter(LuaScriptTables& tables, const Outcome& outcome, ExportProblems& problems)
      : tables_(tables), rules_(tables.rules), outcome_(outcome), problems_(problems) {}

  LuaItems write() && {
    refuse_stories();
    write_action();
    write_amount();
    write_message();
    if (outcome_.otherwise) {
      add("otherwise", lua_outcome_name(rules_, outcome_.otherwise));
    }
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
    problems_.push_back({place, fmt::format("a script of Freeciv 3.0 cannot {}", what)});
  }

  void refuse_stories() {
    const auto refuse_if = [&](bool is_used, std::string_view what) {
      if (is_used) {
        problems_.push_back({outcome_.span, fmt::format("an exported script has no {}", what)});
      }
    };
    refuse_if(!outcome_.then.empty(), "\"then\"");
    refuse_if(static_cast<bool>(outcome_.target), "\"target\"");
    refuse_if(outcome_.delay.has_value(), "\"delay\"");
    refuse_if(outcome_.audience != BitSet{Audience::player}, "\"audience\"");
    for_each_formula(outcome_, [&](const Formula& formula, std::string_view noun) {
      refuse_if(&formula != &outcome_.amount && !formula.is_number(),
                fmt::format("formula for \"{}\"", noun));
    });
    constexpr BitSet known_words{Formula::Op::size, Formula::Op::cities, Formula::Op::turn};
    for_each_term(outcome_.amount, [&](const Formula& term) {
      if (term.is_word()) {
        refuse_if(!known_words.contains(term.op),
                  fmt::format("\"{}\" in a formula", info_of(term).name));
      }
    });
  }

  void write_amount() {
    // More gold than this could fill a treasury.
    constexpr double max_safe_amount = 1'000'000;
    const Formula& amount = outcome_.amount;
    const LuaFormula formula = amount_formula(outcome_);
    const bool adds = info_of(outcome_.kind).keys.contains(OutcomeKey::amount);
    if (amount.op != Formula::Op::number || formula.may_fail) {
      add("amount", fmt::format("function(e) return {} end", formula.code));
    } else if (amount.number != 0 && (outcome_.named < 0 || adds)) {
      add("amount", formula.code);
    }
    if (formula.may_fail || formula.bound > max_safe_amount || adds || !outcome_.units.empty()) {
      add("rule", lua_string(qualified_name(rules_, outcome_.plugin, outcome_.section)));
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
      case OutcomeKind::bulbs: return refuse(outcome_.span, "give bulbs");
      case OutcomeKind::give_building: return refuse(outcome_.span, "give a building");
      case OutcomeKind::remove_building: return refuse(outcome_.span, "remove a building");
      case OutcomeKind::reveal_map: return refuse(outcome_.span, "reveal the map");
      case OutcomeKind::give_discovery: return refuse(outcome_.span, "give a discovery");
      case OutcomeKind::add_citizens:
      case OutcomeKind::add_food:
      case OutcomeKind::add_shields:
      case OutcomeKind::add_hit_points:
      case OutcomeKind::add_veteran:
      case OutcomeKind::add_moves:
      case OutcomeKind::add_fuel:
      case OutcomeKind::move_unit:
      case OutcomeKind::label_tile:
      case OutcomeKind::set_relation:
      case OutcomeKind::remove_discovery:
      case OutcomeKind::choice:
      case OutcomeKind::nothing:
        return problems_.push_back(
            {outcome_.span, fmt::format("an exported script has no {}", name_of(outcome_.kind))});
    }
  }

  void write_variable(std::string_view action) {
    set_action(action, ServerDisruption::none, rules_.variables[outcome_.as<RuleVariableId>()]);
    add("range", lua_string(name_of(outcome_.range)));
    if (outcome_.turns) {
      add("turns", std::to_string(outcome_.turns->number));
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
      if (id != tech_none && !rules_.techs[id].disabled) {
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
  void need_alliances() {
    if (tables_.probes.are_available()) {
      tables_.probes.add_range(Range::alliance);
    } else {
      problems_.push_back({outcome_.span, std::string(RequirementProbes::unavailable_reason)});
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
    need_alliances();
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
    need_alliances();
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
    LuaItems parts;
    const auto append = [&](std::string_view text, std::string_view placeholder) {
      if (!text.empty()) {
        parts.push_back(lua_string(text));
      }
      if (!placeholder.empty()) {
        parts.push_back(fmt::format("word.{}", placeholder));
      }
    };
    for (const MessageSegment& part : outcome_.message) {
      std::string placeholder(part.placeholder ? name_of(*part.placeholder) : "");
      if (part.placeholder == MessagePlaceholder::variable) {
        placeholder += fmt::format("({})", lua_string(rules_.variables[part.variable].name));
      }
      append(part.text, placeholder);
    }
    if (outcome_.message.empty()) {
      for_each_piece(default_message(outcome_), append);
    }
    if (!parts.empty()) {
      add("message", lua_table(parts));
    }
  }

  LuaScriptTables& tables_;
  const Ruleset& rules_;
  const Outcome& outcome_;
  ExportProblems& problems_;
  LuaItems fields_;
};

}  // namespace

LuaItems lua_outcome(LuaScriptTables& tables, const Outcome& outcome, ExportProblems& problems) {
  return OutcomeWriter(tables, outcome, problems).write();
}

std::string lua_outcome_name(const Ruleset& rules, OutcomeId outcome) {
  const Outcome& written = rules.outcomes[outcome];
  return lua_string(qualified_name(rules, written.plugin, written.section));
}

}  // namespace civrules::author
