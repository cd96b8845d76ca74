#pragma once

#include "console/input/console_verbs.hpp"

// The commands that leave a city's decisions to the console.

namespace civrules::console {

// A null city means all of them, and those to come.
void set_managed(ConsoleSession& session, CityId city, bool wanted);
void set_governor(ConsoleSession& session, CityId city, store::GovernorFocus focus);

// These throw a command::CommandParseError.
SessionAction read_manage(command::WordReader& reader, const ConsoleSession& session);
SessionAction read_governor(command::WordReader& reader, const ConsoleSession& session);

}  // namespace civrules::console
