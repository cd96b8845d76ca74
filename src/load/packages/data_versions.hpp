#pragma once

#include <optional>
#include <string>
#include <vector>

#include "load/files/file_finder.hpp"

// Which version of Freeciv each folder of the data path serves. The shared files, such as those in
// `default` and `nation`, have no header, so their folder's version stands for theirs.
//
// These functions look at the disk without recording it. A recording needs none of them, since it
// holds only the files that were chosen.

namespace civrules::load {

/// The version of the default ruleset in `folder`. Nothing if it is not an installation's data.
std::optional<Dialect> installed_version(const std::string& folder);

/// Has `finder` avoid the folders of other versions than that of the ruleset, which is in `home`.
/// `dialect` overrides the version that the ruleset's files state.
void avoid_other_versions(const std::string& ruleset, const std::string& home,
                          std::optional<Dialect> dialect, FileFinder& finder);

/// If files of another version were read, says so once. That replaces the faults found in them, and
/// is an error if one of those was.
void report_other_versions(const RulesetRequest& request, FileFinder& finder);

}  // namespace civrules::load
