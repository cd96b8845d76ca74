#pragma once

#include "ai/sites.hpp"

namespace civrules::ai {

BuildItem best_product(const Seat& seat, const Realm& realm, Sites& sites, const Town& town);

/// Chooses anew for each town that has just finished something, is stuck, or is in danger: the item
/// that brings the most worth for its shields.
void choose_production(const Seat& seat, Realm& realm, Sites& sites);

}  // namespace civrules::ai
