#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// The barbarians of that kind, made on first need. Nothing if the ruleset has no such nation.
PlayerId find_or_add_barbarians(Game& game, BarbarianKind kind);
/// As from a hut. False if nothing at all happens.
bool unleash_barbarians(Game& game, TileId tile, Random& random);
/// At the end of a turn.
void raise_uprisings(Game& game);
/// At the start of a game.
void place_animals(Game& game);

}  // namespace civrules::game
