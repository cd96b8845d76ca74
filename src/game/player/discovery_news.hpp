#pragma once

#include "game/game.hpp"

// A player is told of a discovery when its first city gains it, when most of its cities come to
// have it or cease to, and when the last loses it. Other gains and losses are not news.

namespace civrules::game {

/// Records as told, without news, the discoveries that human players' cities have already, as in a
/// game that was opened or taken over. Call it before the discoveries advance.
void note_untold_discoveries(Game& game);
/// Call it after the discoveries advance.
void tell_of_discoveries(Game& game);

}  // namespace civrules::game
