#pragma once

#include "game/game.hpp"
#include "game/messages/refuse.hpp"
#include "mechanics/fog/observer.hpp"

namespace civrules::game {

bool can_negotiate(const FogObserver& observer, PlayerId a, PlayerId b);
/// Returns the reason why the treaty is not possible, if any. Unless `signing` is set, it does not
/// check that the recipient has what it is asked to give, since the answer would reveal that.
std::optional<Obstacle> treaty_obstacle(const FogObserver& observer, const TreatyProposal& treaty,
                                        bool signing);
void enact_treaty(Game& game, const TreatyProposal& treaty);
/// Sets two players' relation as a rule demands. It is war by a declaration, and an alliance only
/// if one could be signed. False if nothing changes, as for team mates and barbarians.
bool impose_relation(Game& game, PlayerId player, PlayerId other, DiplomaticState state);
/// Returns the open proposal from one player to another, or null.
const TreatyProposal* find_proposal(const Game& game, PlayerId from, PlayerId to);
/// Describes a clause in a phrase such as "the Romans give 50 gold".
Statement describe(const Game& game, const TreatyClause& clause);

}  // namespace civrules::game
