#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"

namespace civrules::store {

/// The first thing in a state that the game's code takes for granted and that is not so: an id of
/// nothing, a table of the wrong size, a link with one end, a number out of range. It is a phrase
/// such as "unit 7 has a bad tile". Every state that a game can reach between commands passes.
std::optional<std::string> find_state_fault(const Ruleset& rules, const Facts& facts,
                                            const EventQueue& events, const game::State& state);

inline std::optional<std::string> find_state_fault(const game::Game& game) {
  return find_state_fault(game.rules(), game.world.facts(), game.events, game.state);
}

}  // namespace civrules::store
