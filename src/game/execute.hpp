#pragma once

#include <optional>

#include "game/commands.hpp"
#include "game/game.hpp"
#include "game/messages/refusal.hpp"

namespace civrules::game {

/// The actor to pass with an operator's command. To give a player's command, the operator passes
/// that player as the actor.
inline constexpr PlayerId the_operator{};

/// Whether only the operator may give the command.
bool is_operator_command(const Command& command);

/// Returns the reason why execute() would refuse the command, if any. For a player, the answer
/// depends only on what that player knows. Once the game is over, all player commands are refused.
std::optional<Refusal> validate(const Game& game, PlayerId actor, const Command& command);

/// Returns the reason why a command that passes validate() would still fail, because of something
/// that its actor cannot see. execute() sends this to the actor as news. It reveals hidden facts,
/// so only the operator may be shown it beforehand.
std::optional<Refusal> hidden_obstacle(const Game& game, PlayerId actor, const Command& command);
/// The one way to change a game: validates the command, applies it, and applies the outcomes of
/// all the events that follow. A refusal leaves the game as it was.
[[nodiscard]] std::optional<Refusal> execute(Game& game, PlayerId actor, const Command& command);

}  // namespace civrules::game
