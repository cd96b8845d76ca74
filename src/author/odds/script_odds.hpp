#pragma once

#include <cstddef>

#include "author/odds/odds.hpp"

namespace civrules::author {

/// The most ways through the scripts that are tried for one event.
inline constexpr int most_script_branches = 2000;

/// Adds what the game's scripts would do to the odds of an event's rules, and keeps the `most`
/// likeliest results. It runs the handlers of the event's signal on a copy of the game for each
/// value of each `random` call that they make.
EventOdds with_script_odds(const EventOdds& of_rules, const game::Game& game, EventId event,
                           const Context& context, std::size_t most);

}  // namespace civrules::author
