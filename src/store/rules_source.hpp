#pragma once

#include "load/files/file_system.hpp"
#include "load/load.hpp"

namespace civrules::store {

/// A load request with a copy of every file that it read, from which the rules load again even if
/// the files on disk have changed.
struct RulesSource {
  load::RulesetRequest request;
  load::RecordedFiles files;
};

/// Whether it holds any path of the machine that it was recorded on.
bool has_absolute_paths(const RulesSource& source);
/// The same rules, with "(folder 1)" and so on for the folders that they were found in. Saves are
/// passed around, and a path can hold a user's name.
RulesSource without_absolute_paths(const RulesSource& source);

}  // namespace civrules::store
