#pragma once

#include <span>

#include "game/game.hpp"

// Which nation a player gets who has not chosen one.

namespace civrules::game {

/// A random one of the candidates, of which there must be one. As far as it can, it takes one of
/// the game's `nationset` that conflicts with none of `present`. A nation is likelier for each
/// group with a `match` that it shares with one of them.
NationId pick_nation(Game& game, std::vector<NationId> candidates,
                     std::span<const NationId> present);

/// The nation of the rebels in the victim's civil war: one of its `civilwar_nations` if any is
/// free. Empty if no nation at all is.
NationId pick_rebel_nation(Game& game, PlayerId victim);

}  // namespace civrules::game
