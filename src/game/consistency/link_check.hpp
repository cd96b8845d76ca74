#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"

namespace civrules::game {

/// The first thing that the mechanics take for granted, on pain of a crash, and that is not so: a
/// link with one end, a missing owner, a number out of range. It is a phrase such as "unit 7 has a
/// bad tile". Each id must be in range, but nothing else is assumed, so it can run before a Game is
/// made from a file.
std::optional<std::string> find_broken_link(const Ruleset& rules, const Facts& facts,
                                            const GameState& state);

}  // namespace civrules::game
