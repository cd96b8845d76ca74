#pragma once

#include <map>
#include <string>
#include <string_view>

#include "author/export/book.hpp"
#include "load/files/file_system.hpp"

namespace civrules::author {

/// By their paths in the exported folder.
using FairCopies = std::map<std::string, FairCopy>;

/// The ruleset's section files and all that they include, for a folder of this name. Freeciv's own
/// files, such as its nations, are left out unless they have changed.
FairCopies gather_files(RuleBook& book, std::span<const load::FileInclusion> inclusions,
                        std::string_view name, load::FileSystem& files);

/// Loads the copies as Freeciv 3.0 would, and reports what it would refuse at the place that it
/// came from. `recording` has the files that they were made from.
void check_as_stock(const FairCopies& copies, std::string_view name, load::RulesetRequest request,
                    load::FileRecording recording, Report& report);

}  // namespace civrules::author
