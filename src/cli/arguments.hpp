#pragma once

#include <span>

#include "base/result.hpp"
#include "cli/subcommand.hpp"

namespace civrules::cli {

struct Invocation {
  const Subcommand* subcommand = nullptr;
  Choices choices;
};

/// Gives a status instead if it has already answered: with help, the version, or a usage error.
Result<Invocation, Status> parse_arguments(std::span<const Subcommand> subcommands, int argc,
                                           const char* const* argv);

}  // namespace civrules::cli
