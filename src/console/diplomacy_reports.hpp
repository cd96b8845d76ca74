#pragma once

#include "console/layout.hpp"
#include "game/view.hpp"

namespace civrules::console {

void list_standings(const game::View& view, Page& page);
/// The same, with the treaties that await an answer.
void list_players(const game::View& view, Page& page);
/// The proposal that the player has had from the other, with the two answers as choices.
void offer_answers(const game::View& view, PlayerId from, Page& page);

}  // namespace civrules::console
