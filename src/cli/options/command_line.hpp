#pragma once

#include <span>

#include "base/result.hpp"
#include "cli/subcommands/subcommand.hpp"

namespace civrules::cli {

struct ParsedCommandLine {
  const Subcommand* subcommand = nullptr;
  OptionValues args;
};

/// Returns an exit status instead if it has printed the help, the version or a usage error.
Result<ParsedCommandLine, ExitStatus> parse_command_line(std::span<const Subcommand> subcommands,
                                                         int argc, const char* const* argv);

}  // namespace civrules::cli
