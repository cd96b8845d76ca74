#pragma once

#include "mechanics/game_facts.hpp"

namespace civrules {

/// A city's or a player's accumulated culture one turn later, with interest. `gain` is History or
/// National_History.
inline int history_after_turn(const GameFacts& game, int history, EffectType gain,
                              const Context& context) {
  const std::int64_t interest =
      std::int64_t{history} * game.rules().culture.history_interest_pml / 1000;
  return saturating_add(game, history, game.effect(gain, context) + interest);
}

}  // namespace civrules
