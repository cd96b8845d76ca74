#pragma once

#include "game/game.hpp"

// Cities that change hands: by force, by treaty, or in a civil war.

namespace civrules::game {

struct CityTransferOptions {
  /// The city's units up to so many steps away change sides with it.
  int unit_range = 0;
  bool raze = false;
};

/// Fires no event of its own.
void transfer_city(Game& game, CityId city, PlayerId to, CityTransferOptions terms);
/// The unit stands in the enemy's city.
void conquer_city(Game& game, UnitId conqueror, CityId city);
/// Fires City_Taken and City_Lost. `unit` may be nothing.
void announce_capture(Game& game, CityId city, PlayerId loser, UnitId unit);

/// If the city is its owner's capital, the spaceship is lost. True if a civil war is to follow.
bool lose_capital(Game& game, CityId city);
void start_civil_war(Game& game, PlayerId victim);

}  // namespace civrules::game
