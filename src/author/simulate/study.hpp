#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "author/simulate/results_file.hpp"
#include "base/result.hpp"
#include "game/game.hpp"

namespace civrules::author {

/// Games between computer players: for each seed, one on each side.
struct Study {
  /// Makes a seed's game. Several threads call it at once.
  using Side = std::function<Result<game::Game, Failure>(std::uint64_t seed)>;

  /// One; or for a comparison, that without the plugin and that with it.
  std::vector<Side> sides;
  /// In rising order, and below 2^63.
  std::uint64_t first_seed = 1;
  std::uint64_t last_seed = 1;
  int turns = 100;
  /// Whether to check the game's invariants after every turn.
  bool checked = false;
  /// Whether to take a census every turn. A file of results needs it.
  bool wants_curves = false;

  std::uint64_t seed_count() const { return last_seed - first_seed + 1; }
};

/// Of the seeds that this run has to play.
struct Progress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  /// From 0 to 1, with the games under way.
  double share = 0;
};

/// Is told how a study goes, on the thread that runs it. If it throws, the games under way are
/// abandoned.
struct Audience {
  /// In seed order.
  std::function<void(const store::Trial&)> take;
  /// Several times a second.
  std::function<void(const Progress&)> watch;
};

/// Plays on `jobs` threads. With `results`, it stores each trial as soon as it ends, and takes
/// from there those that it need not play again. It stops at a game that cannot begin or go on.
[[nodiscard]] std::optional<Failure> run_study(const Study& study, int jobs,
                                               store::ResultsFile* results,
                                               const Audience& audience);

}  // namespace civrules::author
