#pragma once

#include "ai/realm.hpp"

namespace civrules::ai {

/// The town on the same land with which a new route from `home` would pay best, or null.
const Town* trade_partner(const Seat& seat, const Realm& realm, const Town& home);
/// Sends each caravan to a wonder that lacks shields, or else to open a trade route.
void direct_caravans(const Seat& seat, Realm& realm);

}  // namespace civrules::ai
