#pragma once

#include "mechanics/game_facts.hpp"

namespace civrules {

/// Whether the two are at war. Players who have never met count as at war.
inline bool at_war(const GameFacts& game, PlayerId a, PlayerId b) {
  return a != b && game.world.stance(a, b).state <= DiplomaticState::war;
}

/// Whether the two have a cease-fire, an armistice or a peace.
inline bool under_truce(const GameFacts& game, PlayerId a, PlayerId b) {
  return !at_war(game, a, b) && !game.world.allied(a, b);
}

}  // namespace civrules
