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

std::vector<DiscoveryEntry> declare_discoveries(Loader& loader);

void read_players_and_cities(Loader& loader);
void read_nations(Loader& loader);
void read_units(Loader& loader);
void read_terrain(Loader& loader);
void read_enablers(Loader& loader);
void read_effects(Loader& loader);
void read_parameters(Loader& loader);
void read_settings(Loader& loader);
void read_action_options(Loader& loader);

/// These translate what is particular to a dialect into the rules of 3.0.
void adapt_earlier_dialect(Loader& loader);
void adapt_later_dialect(Loader& loader);

void read_amendments(Loader& loader);
void read_knowledges(Loader& loader);
void read_discoveries(Loader& loader, const std::vector<DiscoveryEntry>& entries);
void read_discovery_settings(Loader& loader);
void read_cells(Loader& loader);

/// These report what Freeciv would refuse. The first two are only for a ruleset of 3.0.
void check_stock_definitions(Loader& loader);
void check_stock_entries(Loader& loader);
void check_lists(Loader& loader);
/// Reports circular definitions, whose evaluation would never finish.
void check_cycles(Loader& loader);

}  // namespace civrules::load
