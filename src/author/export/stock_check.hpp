#pragma once

#include <string_view>

#include "author/export/exported_files.hpp"

namespace civrules::author {

/// Loads the output from memory as the `server` would, and reports each fault at its place in the
/// original sources. `recording` holds the files that the original load read.
void check_as_stock(const ExportedSectionFiles& output, std::string_view server,
                    std::string_view name, load::RulesetRequest request,
                    load::RecordedFiles recording, Report& report);

}  // namespace civrules::author
