#pragma once

#include "console/input/console_verbs.hpp"

// Parsers for the console's own commands about units. Each reads the operands, and throws a
// command::CommandParseError if they are wrong.

namespace civrules::console {

SessionAction read_select(command::WordReader& reader, const ConsoleSession& session);
SessionAction read_skip(command::WordReader& reader, const ConsoleSession& session);
SessionAction read_wait(command::WordReader& reader, const ConsoleSession& session);
SessionAction read_settle(command::WordReader& reader, const ConsoleSession& session);
SessionAction read_all(command::WordReader& reader, const ConsoleSession& session);
/// Parses a sequence of bearings, such as `n n e`, for the unit in focus to walk.
SessionAction read_steps(command::WordReader& reader, const ConsoleSession& session);

}  // namespace civrules::console
