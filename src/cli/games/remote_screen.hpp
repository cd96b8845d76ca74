#pragma once

#include "base/report.hpp"
#include "cli/games/service_client.hpp"

namespace civrules::cli {

/// Relays keys and frames between the terminal and the full screen that the service runs, until the
/// player leaves.
void play_remote_screen(ServiceClient& client, ColourMode colour);

}  // namespace civrules::cli
