#pragma once

#include <cstdint>

#include "game/commands.hpp"
#include "game/game.hpp"

namespace civrules::match {

/// A hash of the parts of the game that `command`, which has just been executed, is most likely to
/// have changed: the random streams, each player's totals, and the unit or city that it names.
///
/// The journal stores it so that a replay can tell when a command turns out differently. Unlike
/// Game::state_hash(), its cost does not grow with the map or the number of units. Saved games hold
/// these values, so a change to what is hashed makes `replay` fail on them.
std::uint64_t fingerprint_after(const game::Command& command, const game::Game& game);

}  // namespace civrules::match
