#pragma once

#include "ai/seat.hpp"

namespace civrules::ai {

/// Answers proposals, offers peace and exchanges of techs, and declares war.
void conduct_diplomacy(const Seat& seat);

}  // namespace civrules::ai
