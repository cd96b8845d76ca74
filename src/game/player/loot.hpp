#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Gives the victor a random part of the victim's gold, map, techs and cities, as the `Loot` style
/// of `gameloss_style` does.
void loot_player(Game& game, PlayerId victor, PlayerId victim);

}  // namespace civrules::game
