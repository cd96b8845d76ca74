#pragma once

#include "ai/computer_player.hpp"
#include "game/game.hpp"

namespace civrules::match {

/// Lets the computer move for the player. Its plans hold ids, and a script may take away any unit
/// or city at any command, so when one does, the computer plans again.
void play_computer_turn(ai::ComputerPlayer& computer, const game::Game& game, PlayerId player,
                        const ai::SubmitCommand& submit);

}  // namespace civrules::match
