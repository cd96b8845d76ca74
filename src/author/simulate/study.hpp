#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "author/diff/renames.hpp"
#include "author/simulate/results_file.hpp"
#include "base/result.hpp"
#include "game/game.hpp"

namespace civrules::author {

/// A batch of games between computer players: one game for each seed and each side. A side is one
/// of the two sets of rules that are compared.
struct SimulationStudy {
  /// Makes a seed's game. Several threads call it at once.
  using GameFactory = std::function<Result<game::Game, Failure>(std::uint64_t seed)>;

  /// One side; or, for a comparison, the baseline or the side without the plugin, and then the
  /// other.
  std::vector<GameFactory> sides;
  /// What the baseline calls the things that have been renamed since. They count under their new
  /// names.
  FormerNames former_names;
  /// The range of seeds, inclusive. Both are below 2^63.
  std::uint64_t first_seed = 1;
  std::uint64_t last_seed = 1;
  int turns = 100;
  /// Whether to check the game's invariants after every turn.
  bool checked = false;
  /// Whether to record the players' totals every turn. A results file needs them.
  bool wants_curves = false;

  std::uint64_t seed_count() const { return last_seed - first_seed + 1; }
};

/// How far a study has got, counting only the seeds that this run has to play.
struct StudyProgress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  /// The fraction done, from 0 to 1, including the turns of unfinished games.
  double share = 0;
};

/// Callbacks that run_study() calls on its caller's thread. If one throws, the unfinished games are
/// abandoned.
struct StudyCallbacks {
  /// Called with each finished trial, in seed order.
  std::function<void(const StudyTrial&)> on_trial;
  /// Called with the progress, several times a second.
  std::function<void(const StudyProgress&)> on_progress;
};

/// Plays on `jobs` threads. With `results`, it stores each trial as soon as it ends, and reads the
/// trials that are stored already instead of playing them again. It stops at a game that cannot
/// begin or go on.
[[nodiscard]] std::optional<Failure> run_study(const SimulationStudy& study, int jobs,
                                               StudyResultsFile* results,
                                               const StudyCallbacks& callbacks);

}  // namespace civrules::author
