#pragma once

#include "base/report.hpp"
#include "cli/games/service_client.hpp"
#include "console/terminal/terminal.hpp"

namespace civrules::cli {

/// Relays lines and text between the terminal and the line console that the service runs, until the
/// player quits or the input ends. False if an `expect` line failed.
bool play_remote_console(ServiceClient& client, console::Terminal& terminal, ColourMode colour);

}  // namespace civrules::cli
