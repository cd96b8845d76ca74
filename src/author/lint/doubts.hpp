#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "author/lint/findings.hpp"
#include "author/lint/member_domains.hpp"

// What the loader's errors leave in doubt, so that one slip does not bring a train of findings.

namespace civrules::author::lint {

/// The sorts of definition that an error may have left other than they were meant.
MemberKinds doubtful_member_kinds(const Report& report, const SectionOutline& outline);
/// The text of the sections that have errors. Nothing if more than those may have been lost.
std::optional<std::string> unloaded_text(const Report& report, const SectionOutline& outline);

/// The JSON files that could not be parsed.
std::vector<FileId> broken_json(const Report& report);
/// Whether a name is unknown only because the file that has it is broken.
bool is_echo(const Diagnostic& fault, std::span<const FileId> broken, const Sources& sources);

}  // namespace civrules::author::lint
