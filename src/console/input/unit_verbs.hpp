#pragma once

#include "console/input/console_verbs.hpp"

// Parsers for the console's own commands about units. Each reads the operands, and throws a
// command::LineError if they are wrong.

namespace civrules::console {

SessionAction read_select(command::Reader& reader, const Session& session);
SessionAction read_skip(command::Reader& reader, const Session& session);
SessionAction read_wait(command::Reader& reader, const Session& session);
SessionAction read_settle(command::Reader& reader, const Session& session);
SessionAction read_all(command::Reader& reader, const Session& session);
/// Parses a sequence of bearings, such as `n n e`, for the unit in focus to walk.
SessionAction read_steps(command::Reader& reader, const Session& session);

}  // namespace civrules::console
