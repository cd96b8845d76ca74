#pragma once

#include "console/input/console_verbs.hpp"

// The console's own commands about units.

namespace civrules::console {

/// Sends the unit to found a city on the tile or, if that is null, on the best site nearby.
void settle(ConsoleSession& session, UnitId unit, TileId wanted);

// Each of these reads the operands, and throws a command::CommandParseError if they are wrong.

SessionAction read_select(command::WordReader& reader, const ConsoleSession& session);
SessionAction read_skip(command::WordReader& reader, const ConsoleSession& session);
SessionAction read_wait(command::WordReader& reader, const ConsoleSession& session);
SessionAction read_settle(command::WordReader& reader, const ConsoleSession& session);
SessionAction read_all(command::WordReader& reader, const ConsoleSession& session);
/// Parses a sequence of directions, such as `n n e`, for the unit in focus to walk.
SessionAction read_steps(command::WordReader& reader, const ConsoleSession& session);

}  // namespace civrules::console
