#pragma once

#include <optional>

#include "game/commands.hpp"
#include "game/game.hpp"

// Questions about the player, city, unit or tile that an operator's command names.

namespace civrules::game {

/// Builds the requirement context of a subject, which must exist. It includes the subject's owner
/// and tile, and for a unit or a tile the city there.
Context context_of(const Game& game, const CommandSubject& subject);
/// Reads the number that SetField sets. Returns nullopt if the subject has no such field.
std::optional<int> field_value(const Game& game, const CommandSubject& subject,
                               EditableField field);

}  // namespace civrules::game
