#pragma once

#include "ai/sites.hpp"

// A founder or a soldier who stands sentry in a port is waiting for a ferry. That is all the
// agreement that passengers and ferries need.

namespace civrules::ai {

/// Fetches those who wait and lands them where they can settle or fight. Ferries with nobody to
/// carry explore.
void direct_ferries(const Seat& seat, const Realm& realm, Sites& sites);
std::vector<UnitId> waiting_passengers(const Seat& seat, const Realm& realm);

struct Landing {
  /// Where the ferry stops, and where its cargo steps.
  TileId berth;
  TileId shore;
};
/// The best place to land soldiers who are bound for the tile. Nothing if none is known.
Landing beachhead(const Seat& seat, UnitId ferry, TileId target);
/// Sails to the landing, and puts the cargo ashore if it gets there. False if it cannot.
bool land_at(const Seat& seat, UnitId ferry, Landing landing);

}  // namespace civrules::ai
