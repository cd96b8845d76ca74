#pragma once

#include <string_view>
#include <vector>

#include "load/loader.hpp"
#include "syntax/json.hpp"

// The steps of a load, in the order in which load.cpp takes them. Each has a file of its own.

namespace civrules::load {

/// The entry of a discovery file that stands after all overrides, or one that is overridden.
struct DiscoveryEntry {
  syntax::Json json;
  Origin origin;
  DiscoveryId id;
};

void declare_cell_quantities(Loader& loader);
std::vector<DiscoveryEntry> declare_discoveries(Loader& loader);

void read_society(Loader& loader);
void read_nations(Loader& loader);
void read_units(Loader& loader);
void read_terrain(Loader& loader);
void read_enablers(Loader& loader);
void read_effects(Loader& loader);
void read_discoveries(Loader& loader, const std::vector<DiscoveryEntry>& entries);
void read_cells(Loader& loader);
void read_parameters(Loader& loader);
void read_settings(Loader& loader);
void read_action_options(Loader& loader);

/// Freeciv's own checks, which look at the rules as they were written.
void check_lists(Loader& loader);
void check_definitions(Loader& loader);
/// A part of the last, for 3.0 alone.
void check_formalities(Loader& loader);

/// These restate what is particular to a dialect in the terms of 3.0.
void adapt_earlier_dialect(Loader& loader);
void adapt_later_dialect(Loader& loader);

void read_amendments(Loader& loader);
void check_cycles(Loader& loader);

/// Marks as read what Freeciv reads and we have no use for, such as graphics.
void mark_ignored(const syntax::SectionFile& file, Dialect dialect, Lexicon& lexicon,
                  Report& report);

/// The files under data/ that are compiled in.
std::string_view built_in_discovery_rules();
std::string_view built_in_dialect_rules();

}  // namespace civrules::load
