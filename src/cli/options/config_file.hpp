#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/report.hpp"
#include "cli/subcommands/subcommand.hpp"

// The sources of option values after the command line, in order of precedence.

namespace civrules::cli {

void add_environment(const Subcommand& subcommand, OptionValues& args);

/// The civrules.ini in this folder, or in the nearest above it that has one.
std::optional<std::string> config_file_above(const std::string& folder);

/// Reads `--config`, or else the first civrules.ini in the working folder or the user's config
/// folder: first the subcommand's own section, then `[civrules]`. Returns the file's path if there
/// was one. If it is faulty, `report` says so and nothing is added.
std::optional<std::string> add_config_file(const Subcommand& subcommand,
                                           std::span<const Subcommand> all, OptionValues& args,
                                           Report& report);

}  // namespace civrules::cli
