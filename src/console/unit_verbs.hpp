#pragma once

#include "console/own_verbs.hpp"

// The console's own commands about units. Each reads its operands, and throws a command::LineError.

namespace civrules::console {

Deed read_select(command::Reader& reader, const Session& session);
Deed read_skip(command::Reader& reader, const Session& session);
Deed read_wait(command::Reader& reader, const Session& session);
Deed read_settle(command::Reader& reader, const Session& session);
Deed read_all(command::Reader& reader, const Session& session);
/// A row of bearings, for the unit in focus to walk.
Deed read_steps(command::Reader& reader, const Session& session);

}  // namespace civrules::console
