#pragma once

#include <map>
#include <string>
#include <string_view>

#include "author/export/draft.hpp"
#include "load/files/file_system.hpp"

namespace civrules::author {

/// The edited section files, by their paths in the exported folder.
using ExportedSectionFiles = std::map<std::string, EditedText>;

/// Returns the ruleset's section files and all that they include, with the includes redirected to
/// the folder `name`. Files that come with Freeciv, such as its nations, are left out unless they
/// were edited.
ExportedSectionFiles collect_output_files(ExportDraft& draft,
                                          std::span<const load::FileInclusion> inclusions,
                                          std::string_view name, load::FileSystem& files);

}  // namespace civrules::author
