#pragma once

#include <cstdint>
#include <memory>

#include "game/setup.hpp"

// The functions of game/setup.hpp, for games that run their ruleset's scripts.

namespace civrules::match {

/// Any `options.prepare` is called after the ruleset's files have run.
Result<game::Game, Failure> new_game(std::shared_ptr<const Ruleset> rules,
                                     game::NewGameOptions options);
/// `observer` may be null.
Result<game::Game, Failure> empty_game(std::shared_ptr<const Ruleset> rules, std::uint64_t seed,
                                       game::ScriptObserver* observer);

}  // namespace civrules::match
