#pragma once

#include "ai/realm.hpp"

namespace civrules::ai {

/// Sets the least tax that pays the bills and the luxury that unrest calls for; the rest goes to
/// science. Unless it is `urgent`, only now and then. True if the luxury changed.
bool review_rates(const Seat& seat, const Realm& realm, bool urgent);
/// Buys defenders for towns in danger, and with what is spare, upgrades and hastens production.
void spend_gold(const Seat& seat, const Realm& realm);
/// What the player holds beyond its reserve.
int spare_gold(const Seat& seat, const Realm& realm);

}  // namespace civrules::ai
