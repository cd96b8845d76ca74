#pragma once

#include "ai/assessment/city_sites.hpp"

namespace civrules::ai {

/// In steps, however fast the ferry is.
inline constexpr int longest_voyage = 50;

/// Where a ferry stops, and the adjacent tile onto which its cargo steps.
struct FerryLanding {
  TileId sea_tile;
  TileId shore;
};
/// The best place to land the founder that the ferry carries.
FerryLanding best_settling_landing(const ActingPlayer& player, CitySiteEvaluator& sites,
                                   UnitId ferry);
/// The best place to land soldiers that are bound for `target`. Its tiles are unset if none is
/// known.
FerryLanding best_attack_landing(const ActingPlayer& player, UnitId ferry, TileId target);
/// The same for an imagined ferry and cargo.
FerryLanding best_attack_landing(const ActingPlayer& player, game::PathRequest request,
                                 UnitTypeId cargo, TileId target);
/// Sails to the landing, and puts the cargo ashore if it gets there. False if it cannot.
bool land_at(const ActingPlayer& player, UnitId ferry, FerryLanding landing);

}  // namespace civrules::ai
