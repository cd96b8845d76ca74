#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"

namespace civrules::game {

/// Checks that a loaded state is safe to play from. Returns a phrase for the first fault: an id out
/// of range, a table of the wrong size, or a broken link. Every state that a game can reach between
/// commands passes.
std::optional<std::string> find_state_fault(const Ruleset& rules, const WorldFacts& facts,
                                            const EventQueue& events, const GameState& state);

inline std::optional<std::string> find_state_fault(const Game& game) {
  return find_state_fault(game.rules(), game.world.facts(), game.events, game.state);
}

}  // namespace civrules::game
