#pragma once

#include <vector>

#include "load/loader.hpp"
#include "syntax/json.hpp"

// The steps of a load, in the order in which load.cpp runs them once the names are declared. They
// are defined in steps/ and checks/.

namespace civrules::load {

/// One entry of a discovery file. If several have the same id, all are checked and the last is
/// used.
struct DiscoveryEntry {
  syntax::JsonNode json;
  SectionOrigin origin;
  /// Empty if the entry's id is invalid.
  DiscoveryId id;
};

std::vector<DiscoveryEntry> declare_discoveries(RulesetLoader& loader);

/// Sets what the dialect implies, before any key can override it.
void set_city_and_player_defaults(RulesetLoader& loader);
void read_players_and_cities(RulesetLoader& loader);
void read_nations(RulesetLoader& loader);
void read_units(RulesetLoader& loader);
void read_terrain(RulesetLoader& loader);
void read_enablers(RulesetLoader& loader);
void read_effects(RulesetLoader& loader);
void read_parameters(RulesetLoader& loader);
void read_settings(RulesetLoader& loader);
void read_action_options(RulesetLoader& loader);
/// Reads the `action` key of an enabler or of an action's own section.
ActionId read_action(RulesetLoader& loader, const FieldReader& fields);

/// These translate what is particular to a dialect into the rules of 3.0.
void adapt_earlier_dialect(RulesetLoader& loader);
void adapt_later_dialect(RulesetLoader& loader);

/// Reads the later versions' rules for units and fights, and adds what earlier ones built in.
void restate_unit_rules(RulesetLoader& loader);
/// Restates what the dialect built in for cities, players and the map, as the newest one has it.
void restate_cities_and_players(RulesetLoader& loader);

void read_amendments(RulesetLoader& loader);
void read_knowledges(RulesetLoader& loader);
void read_discoveries(RulesetLoader& loader, const std::vector<DiscoveryEntry>& entries);
void read_discovery_settings(RulesetLoader& loader);
void read_cells(RulesetLoader& loader);
/// Fills in `Ruleset::unused`. It must follow every step that reads a key.
void list_unused_entries(RulesetLoader& loader);

/// These report what Freeciv would refuse. Every load of a ruleset of 3.0 runs the first two.
void check_stock_definitions(RulesetLoader& loader);
void check_stock_entries(RulesetLoader& loader);
/// Reports all else that the ruleset's own server would refuse, although civrules could play it.
/// Does nothing after an error, or unless the loader `compares_with_server`.
void check_against_server(RulesetLoader& loader);
void check_lists(RulesetLoader& loader);
/// Reports circular definitions, whose evaluation would never finish.
void check_cycles(RulesetLoader& loader);
/// Reports the sections, keys, tables, columns and values that nothing has read. In a strict
/// section each is an error, as the rule would not do what it says.
void report_unread(RulesetLoader& loader);

}  // namespace civrules::load
