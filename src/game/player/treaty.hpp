#pragma once

#include "game/game.hpp"
#include "game/messages/refuse.hpp"
#include "mechanics/fog/observer.hpp"

namespace civrules::game {

bool can_negotiate(const Observer& observer, PlayerId a, PlayerId b);
/// What is wrong with the treaty. Before it is `signing`, the recipient's own means are not looked
/// into, since the answer would give them away.
std::optional<Obstacle> treaty_obstacle(const Observer& observer, const Proposal& treaty,
                                        bool signing);
void enact_treaty(Game& game, const Proposal& treaty);
/// Null if there is none.
const Proposal* find_proposal(const Game& game, PlayerId from, PlayerId to);
/// Such as "the Romans give 50 gold".
Statement describe(const Game& game, const Clause& clause);

}  // namespace civrules::game
