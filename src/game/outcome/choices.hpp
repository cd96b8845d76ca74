#pragma once

#include <cstdint>
#include <vector>

#include "engine/events/choices.hpp"
#include "game/commands.hpp"
#include "game/game.hpp"

// The choices that events have put to players.

namespace civrules::game {

/// Oldest first.
std::vector<OfferedChoice> open_choices(const Game& game, PlayerId player);
/// The player's open choice that the command would answer, or null.
const DeferredOutcome* choice_for(const Game& game, PlayerId player, const Choose& order);
/// Why the choice's player cannot take the option now. Empty if it can.
std::string why_closed(const Game& game, const DeferredOutcome& open, ChoiceOptionId option);

/// Tells a player of the choice that has just been opened for it.
void announce_newest_choice(Game& game);
/// Keeps open for another turn each choice numbered above `last_seen` whose player may get no
/// chance to answer in this one. `actor` gave the command that opened them, and may be empty.
void extend_unseen_choices(Game& game, PlayerId actor, std::int64_t last_seen);
/// Lets the choices whose time is up take their defaults.
void take_default_options(Game& game);

}  // namespace civrules::game
