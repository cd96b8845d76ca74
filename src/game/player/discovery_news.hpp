#pragma once

#include "game/game.hpp"

// A player hears of a discovery as a people does: when it first comes, when it is in most cities or
// no longer is, and when it dies out. What single cities gain and lose is no news.

namespace civrules::game {

/// Notes the discoveries that people's cities have without news, as in a game that was opened or
/// taken over. Call it before the discoveries advance, and the next one after.
void note_untold_discoveries(Game& game);
void tell_of_discoveries(Game& game);

}  // namespace civrules::game
