#pragma once

#include <span>

#include "base/result.hpp"
#include "cli/subcommand.hpp"

namespace civrules::cli {

struct Invocation {
  const Subcommand* subcommand = nullptr;
  Choices choices;
};

/// Returns an exit status instead if it has printed the help, the version or a usage error.
Result<Invocation, Status> parse_arguments(std::span<const Subcommand> subcommands, int argc,
                                           const char* const* argv);

}  // namespace civrules::cli
