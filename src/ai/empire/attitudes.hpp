#pragma once

#include "ai/acting_player.hpp"

// What the player wants of another nation.

namespace civrules::ai {

/// Not with its victim, a rival near victory, or one that it is beating. One that has broken its
/// word gets peace only from weakness.
bool wants_peace_with(const ActingPlayer& player, PlayerId other);
/// With one that it trusts and that shares a foe or an ally, while the alliance stays a minority.
bool wants_alliance_with(const ActingPlayer& player, PlayerId other);
/// Whether it would let `other` have a tech or a map at a fair price.
bool would_help(const ActingPlayer& player, PlayerId other);

}  // namespace civrules::ai
