#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"

namespace civrules::game {

/// Looks for damage that could crash the mechanics: a one-sided link, a missing owner, a number out
/// of range. Returns a phrase for the first, such as "unit 7 has a bad tile". It assumes only that
/// each id is in range, so it can run before a Game is constructed from a file.
std::optional<std::string> find_broken_link(const Ruleset& rules, const WorldFacts& facts,
                                            const GameState& state);

}  // namespace civrules::game
