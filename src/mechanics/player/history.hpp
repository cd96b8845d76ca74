#pragma once

#include "mechanics/game_facts.hpp"

namespace civrules {

/// A city's or a player's accumulated culture one turn later, with interest. `gain` is History or
/// National_History.
inline int history_after_turn(const GameFacts& game, int history, EffectType gain,
                              const Context& context) {
  const std::int64_t interest =
      std::int64_t{history} * game.rules().culture.history_interest_pml / 1000;
  const std::int64_t pct = 100 + game.effect(EffectType::culture_pct, context);
  return saturating_add(game, history, game.effect(gain, context) * pct / 100 + interest);
}

}  // namespace civrules
