#pragma once

#include <optional>
#include <span>
#include <string>

#include "cli/subcommand.hpp"

// The places that choices come from after the command line, strongest first.

namespace civrules::cli {

void add_environment(const Subcommand& subcommand, Choices& choices);

/// Reads `--config`, or else the first civrules.ini in the working folder or the user's settings
/// folder: first the subcommand's own section, then `[civrules]`. Gives the file's path if there
/// was one. Throws an ExitError if it is faulty.
std::optional<std::string> add_settings_file(const Subcommand& subcommand,
                                             std::span<const Subcommand> all, Choices& choices);

}  // namespace civrules::cli
