#pragma once

#include "ai/assessment/city_sites.hpp"

// A founder or a soldier that stands sentry in a port is waiting for a ferry. Passengers and
// ferries share no other state.

namespace civrules::ai {

/// Sends ferries to fetch waiting passengers and land them where they can settle or fight. Ferries
/// with nobody to carry explore.
void direct_ferries(const ActingPlayer& player, const EmpireSurvey& empire,
                    CitySiteEvaluator& sites);
std::vector<UnitId> waiting_passengers(const ActingPlayer& player, const EmpireSurvey& empire);

/// Where a ferry stops, and the adjacent tile onto which its cargo steps.
struct FerryLanding {
  TileId sea_tile;
  TileId shore;
};
/// The best place to land soldiers that are bound for `target`. Its tiles are unset if none is
/// known.
FerryLanding best_attack_landing(const ActingPlayer& player, UnitId ferry, TileId target);
/// Sails to the landing, and puts the cargo ashore if it gets there. False if it cannot.
bool land_at(const ActingPlayer& player, UnitId ferry, FerryLanding landing);

}  // namespace civrules::ai
