#pragma once

#include <optional>

#include "mechanics/fog/observer.hpp"
#include "messages/obstacles.hpp"

// Extras that are bought with infrastructure points, and need no worker.

namespace civrules {

/// Who may place extras on the tile: its owner or, in a game without borders, whoever works it.
PlayerId placer_of(const GameFacts& game, TileId tile);
/// What keeps the player from placing the extra there, apart from its price.
std::optional<Obstacle> placing_obstacle(const FogObserver& observer, PlayerId player,
                                         ExtraId extra, TileId tile);
/// The turns until an extra that is placed there appears.
int placing_turns(const GameFacts& game, ExtraId extra, TileId tile);

}  // namespace civrules
