#pragma once

#include <optional>

#include "game/game.hpp"
#include "messages/obstacles.hpp"

namespace civrules::game {

/// What keeps the player from setting the policy now.
std::optional<Obstacle> policy_obstacle(const Game& game, PlayerId player, MultiplierId policy);
/// Puts the requested values into force. As in Freeciv, a policy that cannot be set now goes back
/// to its default, even if only `minimum_turns` is in the way. Runs at the end of a turn.
void enact_policies(Game& game, PlayerId player);

}  // namespace civrules::game
