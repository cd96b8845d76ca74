#pragma once

#include <memory>
#include <string_view>

#include "author/folder_note.hpp"
#include "base/failure.hpp"
#include "base/result.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author {

/// The file that lists the others of a manual.
inline constexpr std::string_view manual_note = "MANUAL.txt";

/// The players' manual of the rules, as static pages that start at index.html. `assets` is the
/// folder that has its style sheet and its script.
Result<FolderFiles, Failure> write_manual(const std::shared_ptr<const Ruleset>& rules,
                                          const std::string& assets);

}  // namespace civrules::author
