#pragma once

#include <vector>

#include "load/loader.hpp"
#include "syntax/json.hpp"

// The steps of a load, in the order in which load.cpp takes them once the names are declared. All
// but check_lists are in steps/, and the rest of this folder is what they work with.

namespace civrules::load {

/// One entry of a discovery file. Of several with one id, all are checked and the last counts.
struct DiscoveryEntry {
  syntax::Json json;
  Origin origin;
  /// Nothing if its id is faulty.
  DiscoveryId id;
};

std::vector<DiscoveryEntry> declare_discoveries(Loader& loader);

void read_society(Loader& loader);
void read_nations(Loader& loader);
void read_units(Loader& loader);
void read_terrain(Loader& loader);
void read_enablers(Loader& loader);
void read_effects(Loader& loader);
void read_parameters(Loader& loader);
void read_settings(Loader& loader);
void read_action_options(Loader& loader);

/// These restate what is particular to a dialect in the terms of 3.0.
void adapt_earlier_dialect(Loader& loader);
void adapt_later_dialect(Loader& loader);

void read_amendments(Loader& loader);
void read_discoveries(Loader& loader, const std::vector<DiscoveryEntry>& entries);
void read_cells(Loader& loader);

/// What Freeciv refuses. The first two are for a ruleset of 3.0 alone.
void check_definitions(Loader& loader);
void check_formalities(Loader& loader);
void check_lists(Loader& loader);
/// What no evaluation could finish.
void check_cycles(Loader& loader);

}  // namespace civrules::load
