#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Call this before a city is lost. If it is the capital, its owner loses the spaceship and rolls
/// for civil war. Returns true if the caller should then start one.
bool lose_capital(Game& game, CityId city);
/// Whether the victim has enough cities for a civil war, and the chance of one in percent.
bool may_split(const Game& game, PlayerId victim);
int civil_war_chance(const Game& game, PlayerId victim);
/// Gives about half of the victim's cities to a new rebel player, and returns it. Nothing if none
/// can rise.
PlayerId start_civil_war(Game& game, PlayerId victim);

}  // namespace civrules::game
