#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"

namespace civrules::game {

/// Why a state is not safe to play on from, as a phrase: an id that is out of range, a table of the
/// wrong size, or a broken link. Every state that a game can reach between commands passes.
std::optional<std::string> find_state_fault(const Ruleset& rules, const Facts& facts,
                                            const EventQueue& events, const GameState& state);

inline std::optional<std::string> find_state_fault(const Game& game) {
  return find_state_fault(game.rules(), game.world.facts(), game.events, game.state);
}

}  // namespace civrules::game
