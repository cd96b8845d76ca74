#pragma once

#include "load/files.hpp"
#include "load/load.hpp"

namespace civrules::store {

/// All that it takes to load a game's rules again, whatever has become of the files since.
struct RulesSource {
  load::Request request;
  load::Recording files;
};

/// Whether it says where anything was on the machine that it came from.
bool has_absolute_paths(const RulesSource& source);
/// The same rules, with "(folder 1)" and so on for the folders that they were found in. Saves are
/// passed around, and a path can hold a user's name.
RulesSource without_absolute_paths(const RulesSource& source);

}  // namespace civrules::store
