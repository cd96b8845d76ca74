#pragma once

#include "ai/realm.hpp"

namespace civrules::ai {

/// Puts citizens to work anew where a town is in disorder or may do better; and wherever the mood
/// matters, if it has `changed` throughout the realm.
void arrange_citizens(const Seat& seat, const Realm& realm, bool changed);

}  // namespace civrules::ai
