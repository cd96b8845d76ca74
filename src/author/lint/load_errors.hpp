#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "author/lint/findings.hpp"
#include "author/lint/logic/member_domains.hpp"

// Works out what the loader's errors make unreliable, so that one mistake does not cause a cascade
// of warnings.

namespace civrules::author::lint {

/// The kinds of definition that may have been loaded wrongly because of an error.
RangeMemberKinds unreliable_member_kinds(const Report& report, const SectionOutline& outline);
/// The text of the sections that have errors. Nothing if more than those sections may have failed
/// to load.
std::optional<std::string> unloaded_text(const Report& report, const SectionOutline& outline);

/// The JSON files that could not be parsed.
std::vector<FileId> broken_json_files(const Report& report);
/// Whether the fault is an unknown name that occurs in one of the `broken` JSON files.
bool is_caused_by_broken_json(const Diagnostic& fault, std::span<const FileId> broken,
                              const SourceFiles& sources);

}  // namespace civrules::author::lint
