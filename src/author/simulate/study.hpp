#pragma once

#include <cstdint>
#include <functional>

#include "author/simulate/outcome.hpp"
#include "base/result.hpp"
#include "game/game.hpp"
#include "game/refusal.hpp"

namespace civrules::author {

/// Games between computer players, one for each seed.
struct Study {
  /// Makes a seed's game. Several threads call it at once.
  std::function<Result<game::Game, game::Refusal>(std::uint64_t seed)> begin;
  /// In rising order, and below 2^63.
  std::uint64_t first_seed = 1;
  std::uint64_t last_seed = 1;
  int turns = 100;
  /// Whether to check the game's invariants after every turn.
  bool checked = false;
};

/// Plays on `jobs` threads, and calls `take` on this one with each outcome, in seed order. If that
/// throws, the games under way are abandoned.
void run_study(const Study& study, int jobs, const std::function<void(const GameOutcome&)>& take);

}  // namespace civrules::author
