#pragma once

#include "ai/realm.hpp"

namespace civrules::ai {

/// Now and then, changes to a government that is clearly better. True if it did.
bool review_government(const Seat& seat, const Realm& realm);

}  // namespace civrules::ai
