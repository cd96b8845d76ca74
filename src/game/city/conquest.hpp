#pragma once

#include "game/game.hpp"
#include "game/scripts/reasons.hpp"

// Cities that change hands: by force, by treaty, or in a civil war.

namespace civrules::game {

struct CityTransferOptions {
  /// Units that the city supports change owner with it if they are within this many steps.
  int unit_range = 0;
  /// Whether the shield stock is lost, and each improvement may be destroyed.
  bool raze = false;
  /// What scripts are told at once. With nothing, they are not.
  std::optional<CityTransferReason> reason;
};

/// Gives the city to another player. It does not fire City_Taken or City_Lost.
void transfer_city(Game& game, CityId city, PlayerId to, CityTransferOptions options);
/// Captures the enemy city that the unit has just entered, or destroys it if its size is 1.
void conquer_city(Game& game, UnitId conqueror, CityId city);
/// Fires City_Taken and City_Lost. `unit` may be empty.
void announce_capture(Game& game, CityId city, PlayerId loser, UnitId unit, EventReason reason);

}  // namespace civrules::game
