#pragma once

#include "console/text/layout.hpp"
#include "game/view.hpp"

namespace civrules::console {

/// A table of all players, with their relations and whatever figures are known.
void list_standings(const game::View& view, TextPage& page);
/// The table of list_standings(), followed by the proposals that await an answer.
void list_players(const game::View& view, TextPage& page);
/// Shows the proposal received from `from`, with a menu to accept or decline it.
void offer_answers(const game::View& view, PlayerId from, TextPage& page);

}  // namespace civrules::console
