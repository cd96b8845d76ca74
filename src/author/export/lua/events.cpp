#include "author/export/lua/events.hpp"

#include <fmt/core.h>

#include "author/export/lua/conditions.hpp"
#include "author/versions_text.hpp"

namespace civrules::author {
namespace {

using Signals = std::vector<std::string>;

/// The first version whose scripts can follow the event.
std::optional<Dialect> first_version_with(Event event) {
  switch (event) {
    // A script can see that there is war, but not who declared it.
    case Event::war_declared: return std::nullopt;
    case Event::first_contact:
    case Event::government_changed:
    case Event::action_done:
    case Event::action_received: return Dialect::v3_1;
    default: return Dialect::v3_0;
  }
}

Signals action_signals() {
  Signals signals;
  for (const std::string_view target : {"unit", "units", "city", "tile", "extras", "self"}) {
    signals.push_back(fmt::format("action_started_unit_{}", target));
    signals.push_back(fmt::format("action_finished_unit_{}", target));
  }
  return signals;
}

Signals signals_of(Event event) {
  switch (event) {
    case Event::hut: return {"hut_enter", "action_started_unit_tile"};
    case Event::hut_frighten: return {"hut_frighten"};
    case Event::city_taken: return {"action_started_unit_city"};
    case Event::city_grew: return {"city_size_change"};
    case Event::building_built: return {"building_built"};
    case Event::disaster: return {"disaster_occurred"};
    case Event::unit_built: return {"unit_built"};
    case Event::combat_won:
    case Event::unit_lost:
      return {"unit_lost", "action_started_unit_unit", "action_started_unit_units",
              "action_started_unit_city", "action_started_unit_tile"};
    case Event::tech_researched: return {"tech_researched"};
    case Event::achievement_gained: return {"achievement_gained"};
    case Event::action_done:
    case Event::action_received: return action_signals();
    case Event::map_generated: return {"map_generated"};
    case Event::city_lost:
    case Event::city_built:
    case Event::city_destroyed:
    case Event::unit_moved:
    case Event::city_turn:
    case Event::game_start:
    case Event::turn_start:
    case Event::discovery_gained:
    case Event::discovery_lost:
    case Event::first_contact:
    case Event::war_declared:
    case Event::government_changed:
    case Event::unit_turn:
    case Event::variable_expired: break;
  }
  return {};
}

std::string actions_with(const Ruleset& rules, ActionResult result) {
  return lua_set(rules.actions, [&](const ActionType& action) { return action.result == result; });
}

void list_combat(LuaScriptTables& tables) {
  std::vector<std::string> strengths;
  for (const UnitType& type : tables.rules.unit_types) {
    strengths.push_back(fmt::format("[{}] = {}", lua_string(type.name),
                                    std::int64_t{type.defense} * type.hit_points));
  }
  tables.lists.add("defense", lua_table(strengths));
  tables.lists.add("attacks", actions_with(tables.rules, ActionResult::attack));
}

}  // namespace

Signals prepare_event(LuaScriptTables& tables, EventId event, Span place,
                      ExportProblems& problems) {
  const Ruleset& rules = tables.rules;
  if (!is_built_in(event)) {
    tables.left_out.check(requirement_of(RequirementKind::event, event, Range::local), true, place,
                          problems);
    return {};
  }
  const auto which = static_cast<Event>(event.index());
  if (const auto first = first_version_with(which); !first || rules.dialect < *first) {
    problems.push_back({place, fmt::format("{} does not tell a script of {}",
                                           server_name(rules.dialect), rules.events[event].name)});
  } else if (which == Event::combat_won) {
    list_combat(tables);
  } else if (which == Event::first_contact) {
    tables.need_range(Range::team, place, problems);
    tables.lists.add("never met",
                     tables.probes.add(requirement_of(
                         RequirementKind::diplomacy, DiplomaticRelation::never_met, Range::local)));
  }
  return signals_of(which);
}

void prepare_limited_huts(LuaScriptTables& tables, bool replaces_stock) {
  const Ruleset& rules = tables.rules;
  if (!tables.probes.are_available()) {
    return;
  }
  Condition is_limited = Condition::never();
  for (const AiLevel level : {AiLevel::handicapped, AiLevel::novice, AiLevel::easy}) {
    is_limited.operands.push_back(
        Condition::atom(requirement_of(RequirementKind::ai, level, Range::player)));
  }
  const auto enters = [&](const UnitType& type) {
    return rules.dialect == Dialect::v3_0 &&
           rules.unit_classes[type.unit_class].hut_behavior == HutBehavior::normal;
  };
  ExportProblems none;
  tables.lists.add(
      "limited huts",
      lua_block(std::array{"huts = " + lua_set(rules.extras,
                                               [](const Extra& extra) {
                                                 return extra.causes.contains(ExtraCause::hut);
                                               }),
                           "types = " + lua_set(rules.unit_types, enters),
                           "actions = " + actions_with(rules, ActionResult::enter_hut),
                           "applies = " + lua_condition(tables, is_limited, {}, none),
                           fmt::format("are_replaced = {}", replaces_stock)}));
}

}  // namespace civrules::author
