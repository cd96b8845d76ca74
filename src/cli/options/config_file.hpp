#pragma once

#include <optional>
#include <span>
#include <string>

#include "cli/subcommands/subcommand.hpp"

// The sources of option values after the command line, in order of precedence.

namespace civrules::cli {

void add_environment(const Subcommand& subcommand, OptionValues& args);

/// Reads `--config`, or else the first civrules.ini in the working folder or the user's config
/// folder: first the subcommand's own section, then `[civrules]`. Returns the file's path if there
/// was one. Throws an ExitError if it is faulty.
std::optional<std::string> add_config_file(const Subcommand& subcommand,
                                           std::span<const Subcommand> all, OptionValues& args);

}  // namespace civrules::cli
