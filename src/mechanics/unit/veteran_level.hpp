#pragma once

#include "mechanics/game_facts.hpp"

namespace civrules {

inline const VeteranLevel& veteran_level(const GameFacts& game, UnitId unit) {
  return game.world.type_of(unit).veteran_levels[static_cast<std::size_t>(game.unit(unit).veteran)];
}

}  // namespace civrules
