#include "author/simulate/study.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "author/simulate/game_recorder.hpp"
#include "game/consistency/invariants.hpp"
#include "game/state_check.hpp"
#include "match/match.hpp"

namespace civrules::author {
namespace {

void use_new_names(const FormerNames& former_names, SimulatedGameRecord& baseline) {
  // In the order of OccurrenceKind.
  constexpr auto kinds =
      name_list("event", "", "discovery", "", "tech", "unit_type", "building", "government");
  static_assert(kinds.size() == count_of<OccurrenceKind>);
  for (const auto& [renamed, former] : former_names) {
    for (SimulatedGameRecord::OccurrenceCount& count : baseline.counts) {
      if (kinds[index_of(count.kind)] == renamed.first && count.name == former) {
        count.name = count.full_name = renamed.second;
      }
    }
  }
}

/// The first fault found by the check that a saved game passes on opening, or else the first broken
/// invariant.
std::optional<std::string> first_fault(const game::Game& game) {
  if (auto fault = game::find_state_fault(game)) {
    return fault;
  }
  const std::vector<std::string> broken = check_invariants(game);
  return broken.empty() ? std::nullopt : std::optional(broken.front());
}

using Seeds = std::set<std::uint64_t>;

constexpr std::chrono::milliseconds progress_interval(100);

struct PlayedTrial {
  StudyTrial trial;
  /// Why a game of the trial could not begin or continue.
  std::optional<Failure> failure;
};

/// A thread pool that plays the seeds in order, and queues the trials for collect().
class TrialThreadPool {
 public:
  TrialThreadPool(const SimulationStudy& study, Seeds known, std::uint64_t jobs)
      : study_(study),
        known_(std::move(known)),
        to_play_(study.seed_count() - known_.size()),
        next_(study.first_seed) {
    for (std::uint64_t i = 0; i < std::min(jobs, to_play_); ++i) {
      workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
  }
  TrialThreadPool(const TrialThreadPool&) = delete;
  TrialThreadPool& operator=(const TrialThreadPool&) = delete;
  ~TrialThreadPool() {
    for (std::jthread& worker : workers_) {
      worker.request_stop();
    }
  }

  /// The trials that have finished since the last call. If there are none, it waits briefly.
  std::vector<PlayedTrial> collect() {
    std::unique_lock lock(mutex_);
    finished_.wait_for(lock, progress_interval, [&] { return !ready_.empty(); });
    collected_ += ready_.size();
    return std::exchange(ready_, {});
  }

  StudyProgress progress() const {
    const double turns = static_cast<double>(to_play_) * static_cast<double>(study_.sides.size()) *
                         std::max(study_.turns, 1);
    return {collected_, to_play_, static_cast<double>(turns_done_) / turns};
  }

 private:
  void work(const std::stop_token& stop) {
    for (auto seed = next_++; seed <= study_.last_seed && !stop.stop_requested(); seed = next_++) {
      if (!known_.contains(seed)) {
        PlayedTrial played = play_trial(seed, stop);
        const std::scoped_lock lock(mutex_);
        ready_.push_back(std::move(played));
        finished_.notify_one();
      }
    }
  }

  PlayedTrial play_trial(std::uint64_t seed, const std::stop_token& stop) {
    PlayedTrial played{.trial = {seed}};
    try {
      for (const SimulationStudy::GameFactory& begin : study_.sides) {
        auto game = begin(seed);
        played.failure = game ? play_game(std::move(*game), played, stop) : game.error();
        if (played.failure) {
          return played;
        }
      }
      use_new_names(study_.former_names, played.trial.games.front());
    } catch (const std::exception& error) {
      played.failure = Failure(error.what());
    }
    return played;
  }

  std::optional<Failure> play_game(game::Game start, PlayedTrial& played,
                                   const std::stop_token& stop) {
    match::Match match(std::move(start));
    GameRecorder recorder(match.game(), study_.wants_curves);
    while (recorder.turns() < study_.turns && !match.game().is_over() && !stop.stop_requested()) {
      match.play_turn();
      recorder.note_turn();
      ++turns_done_;
      if (const auto fault = study_.checked ? first_fault(match.game()) : std::nullopt) {
        return Failure("after {} turns: {}", recorder.turns(), *fault);
      }
    }
    turns_done_ += study_.turns - recorder.turns();
    played.trial.games.push_back(recorder.finish());
    for (RuleWarning& warning : match.game().warnings.take()) {
      played.trial.games.back().warnings.insert(std::move(warning.text));
    }
    return std::nullopt;
  }

  const SimulationStudy& study_;
  const Seeds known_;
  const std::uint64_t to_play_;
  std::uint64_t collected_ = 0;
  std::atomic<std::uint64_t> next_;
  /// Turns played, for progress(). A game that ends early counts as having played them all.
  std::atomic<std::int64_t> turns_done_ = 0;
  std::mutex mutex_;
  std::condition_variable finished_;
  std::vector<PlayedTrial> ready_;
  /// Declared last, so that the threads are joined before the members that they use are destroyed.
  std::vector<std::jthread> workers_;
};

Seeds stored_seeds(const SimulationStudy& study, const StudyResultsFile* results) {
  if (results == nullptr) {
    return {};
  }
  return {results->seeds().lower_bound(study.first_seed),
          results->seeds().upper_bound(study.last_seed)};
}

/// Returns the trial of a seed, from the results file if it is there and otherwise from the pool.
class TrialSource {
 public:
  TrialSource(const SimulationStudy& study, int jobs, StudyResultsFile* results,
              const StudyCallbacks& callbacks)
      : results_(results),
        callbacks_(callbacks),
        pool_(study, stored_seeds(study, results), static_cast<std::uint64_t>(jobs)) {}

  Result<StudyTrial, Failure> trial(std::uint64_t seed) {
    if (results_ != nullptr && results_->seeds().contains(seed)) {
      return results_->read(seed);
    }
    while (!waiting_.contains(seed)) {
      if (std::optional<Failure> refusal = collect()) {
        return std::move(*refusal);
      }
    }
    PlayedTrial played = std::move(waiting_.extract(seed).mapped());
    if (played.failure) {
      return Failure("seed {}: {}", seed, played.failure->reason);
    }
    return std::move(played.trial);
  }

 private:
  std::optional<Failure> collect() {
    for (PlayedTrial& played : pool_.collect()) {
      if (results_ != nullptr && !played.failure) {
        if (std::optional<Failure> refusal = results_->add(played.trial)) {
          return refusal;
        }
      }
      const std::uint64_t seed = played.trial.seed;
      waiting_.emplace(seed, std::move(played));
    }
    callbacks_.on_progress(pool_.progress());
    return std::nullopt;
  }

  StudyResultsFile* results_;
  const StudyCallbacks& callbacks_;
  TrialThreadPool pool_;
  std::map<std::uint64_t, PlayedTrial> waiting_;
};

}  // namespace

std::optional<Failure> run_study(const SimulationStudy& study, int jobs, StudyResultsFile* results,
                                 const StudyCallbacks& callbacks) {
  TrialSource source(study, jobs, results, callbacks);
  for (std::uint64_t seed = study.first_seed; seed <= study.last_seed; ++seed) {
    const auto trial = source.trial(seed);
    if (!trial) {
      return trial.error();
    }
    callbacks.on_trial(*trial);
  }
  return std::nullopt;
}

}  // namespace civrules::author
