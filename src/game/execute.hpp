#pragma once

#include <optional>

#include "game/commands.hpp"
#include "game/game.hpp"
#include "game/messages/refusal.hpp"

namespace civrules::game {

/// The actor of the operator's commands. The operator gives a player's command in that player's
/// name.
inline constexpr PlayerId the_operator{};

bool is_operator_command(const Command& command);

/// Why execute() would refuse. For a player, this follows from what that player knows. Once the
/// game is over it refuses every player's command.
std::optional<Refusal> validate(const Game& game, PlayerId actor, const Command& command);

/// Why a command that passes validate() would come to nothing, for a reason that its actor cannot
/// see. execute() sends the actor this as news; asking beforehand is for the operator alone.
std::optional<Refusal> hidden_obstacle(const Game& game, PlayerId actor, const Command& command);
/// The one way to change a game: validates the command, applies it, and applies the outcomes of
/// all the events that follow. A refusal leaves the game as it was.
[[nodiscard]] std::optional<Refusal> execute(Game& game, PlayerId actor, const Command& command);

/// The subject, which must exist, with its owner and tile; for a unit or a tile, the city there.
Context context_of(const Game& game, const CommandSubject& subject);
/// What SetField sets. Nothing if the subject has no such field.
std::optional<int> field_value(const Game& game, const CommandSubject& subject,
                               EditableField field);

}  // namespace civrules::game
