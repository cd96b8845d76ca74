#pragma once

#include "ai/realm.hpp"

namespace civrules::ai {

/// Gives each fighting unit its duty: to guard a town, to strike a foe, or to join an army.
void direct_military(const Seat& seat, Realm& realm);

}  // namespace civrules::ai
