#include "author/simulate/study.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "game/invariants.hpp"
#include "match/match.hpp"

namespace civrules::author {
namespace {

void note_loops(game::Mail& mail, std::vector<std::string>& warnings) {
  for (game::LogEntry& entry : mail.take_log()) {
    if (entry.kind == game::LogEntry::Kind::runaway &&
        std::ranges::count(warnings, entry.text) == 0) {
      warnings.push_back(std::move(entry.text));
    }
  }
}

GameOutcome play_game(const Study& study, std::uint64_t seed, const std::stop_token& stop) {
  GameOutcome outcome{.seed = seed};
  auto game = study.begin(seed);
  if (!game) {
    outcome.error = game.error().reason;
    return outcome;
  }
  match::Match match(std::move(*game));
  while (outcome.turns < study.turns && !match.game().is_over() && !stop.stop_requested()) {
    match.play_turn();
    ++outcome.turns;
    note_loops(match.mail(), outcome.warnings);
    if (const auto broken =
            study.checked ? check_invariants(match.game()) : std::vector<std::string>();
        !broken.empty()) {
      outcome.error = fmt::format("after {} turns: {}", outcome.turns, broken.front());
      break;
    }
  }
  record_state(match.game(), outcome);
  return outcome;
}

/// Threads take seeds in order, and leave the outcomes to be collected in that order.
class Workshop {
 public:
  Workshop(const Study& study, std::uint64_t threads) : study_(study), next_(study.first_seed) {
    for (std::uint64_t i = 0; i < threads; ++i) {
      workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
  }
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop() {
    for (std::jthread& worker : workers_) {
      worker.request_stop();
    }
  }

  GameOutcome collect(std::uint64_t seed) {
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [&] { return outcomes_.contains(seed); });
    return std::move(outcomes_.extract(seed).mapped());
  }

 private:
  void work(const std::stop_token& stop) {
    for (auto seed = next_++; seed <= study_.last_seed && !stop.stop_requested(); seed = next_++) {
      GameOutcome outcome{.seed = seed};
      try {
        outcome = play_game(study_, seed, stop);
      } catch (const std::exception& error) {
        outcome.error = error.what();
      }
      const std::scoped_lock lock(mutex_);
      outcomes_.emplace(seed, std::move(outcome));
      finished_.notify_one();
    }
  }

  const Study& study_;
  std::atomic<std::uint64_t> next_;
  std::mutex mutex_;
  std::condition_variable finished_;
  std::map<std::uint64_t, GameOutcome> outcomes_;
  /// Last, so that the threads end before what they use.
  std::vector<std::jthread> workers_;
};

}  // namespace

void run_study(const Study& study, int jobs, const std::function<void(const GameOutcome&)>& take) {
  const std::uint64_t games = study.last_seed - study.first_seed + 1;
  Workshop workshop(study, std::min(games, static_cast<std::uint64_t>(jobs)));
  for (std::uint64_t seed = study.first_seed; seed <= study.last_seed; ++seed) {
    take(workshop.collect(seed));
  }
}

}  // namespace civrules::author
