#include "game/city/job_search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "game/city/workers.hpp"
#include "mechanics/player/government.hpp"

namespace civrules::game {
namespace {

/// Bounds the time that a very large city takes.
constexpr int max_search_steps = 30'000;

/// A job, with what decides its place in the search.
struct RankedJob {
  CitizenJob* job = nullptr;
  /// The jobs that must be full before this one is worth a citizen.
  std::vector<const CitizenJob*> superiors;
  int superior_places = 0;
  double estimate = 0;
};

/// A tile is never superior to a specialist, who also cannot be unhappy.
bool is_superior(const CitizenJob& job, const CitizenJob& other) {
  if (!std::ranges::all_of(all_outputs, [&](OutputType output) {
        return job.yield[output] >= other.yield[output];
      })) {
    return false;
  }
  return other.specialist ? job.specialist && job.yield != other.yield : &job != &other;
}

/// A rough worth of one citizen's yield, with bonuses and rates but without waste.
double estimated_worth(OutputAmounts yield, const OutputAmounts& bonus_pct, TaxRates rates,
                       OutputAmounts weights) {
  const double trade =
      std::trunc(1.0 * yield[OutputType::trade] * bonus_pct[OutputType::trade] / 100);
  OutputAmounts share_pct;
  share_pct[OutputType::gold] = rates.tax;
  share_pct[OutputType::luxury] = rates.luxury;
  share_pct[OutputType::science] = rates.science;
  ++weights[OutputType::luxury];
  double worth = 0;
  for (const OutputType output : all_outputs) {
    worth += (yield[output] + trade * share_pct[output] / 100) * bonus_pct[output] / 100 *
             weights[output];
  }
  return worth;
}

/// Estimates within half a point count as equal, so this is no strict weak order.
bool is_tried_before(const RankedJob& a, const RankedJob& b) {
  if (std::abs(a.estimate - b.estimate) > 0.5) {
    return a.estimate > b.estimate;
  }
  return a.superior_places != b.superior_places ? a.superior_places < b.superior_places
                                                : a.job->yield.values > b.job->yield.values;
}

/// The jobs that a city of this size could need, in Freeciv's order of preference.
std::vector<RankedJob> rank_jobs(const GameFacts& game, CityId city, const OutputAmounts& weights,
                                 std::vector<CitizenJob>& jobs) {
  OutputAmounts bonus_pct;
  for (const OutputType output : all_outputs) {
    bonus_pct[output] = output_bonus_pct(game, city, output);
  }
  const TaxRates rates = rates_in_force(game, game.city(city).owner);
  std::vector<RankedJob> ranked;
  for (CitizenJob& job : jobs) {
    RankedJob entry{.job = &job, .estimate = estimated_worth(job.yield, bonus_pct, rates, weights)};
    for (const CitizenJob& other : jobs) {
      if (is_superior(other, job)) {
        entry.superiors.push_back(&other);
        entry.superior_places += other.places;
      }
    }
    if (entry.superior_places < game.city(city).size) {
      const auto place = std::ranges::find_if(
          ranked, [&](const RankedJob& other) { return is_tried_before(entry, other); });
      ranked.insert(place, std::move(entry));
    }
  }
  return ranked;
}

/// Decides one job after another, trying the most citizens first. It leaves a branch that could not
/// win even if each output came from the jobs that yield the most of it.
class JobSearch {
 public:
  JobSearch(const GameFacts& game, CityId city, const CitizenGoal& goal,
            std::vector<CitizenJob>& jobs)
      : model_(game, city),
        goal_(goal),
        size_(game.city(city).size),
        jobs_(jobs),
        ranked_(rank_jobs(game, city, goal.weights, jobs)) {
    compute_ceilings();
  }

  JobSearchResult run(const OutputAmounts& centre) {
    for (CitizenJob& job : jobs_) {
      job.taken = 0;
    }
    assign(0, size_, centre, 0);
    if (!best_worth_) {
      return steps_ < max_search_steps ? JobSearchResult::impossible : JobSearchResult::gave_up;
    }
    jobs_ = best_;
    return JobSearchResult::found;
  }

 private:
  void compute_ceilings() {
    ceilings_.assign(ranked_.size() + 1, std::vector<OutputAmounts>(size_ + 1));
    for (const OutputType output : all_outputs) {
      std::vector<int> yields;
      for (std::size_t rank = ranked_.size(); rank-- > 0;) {
        const CitizenJob& job = *ranked_[rank].job;
        yields.insert(std::ranges::lower_bound(yields, job.yield[output], std::greater()),
                      job.places, job.yield[output]);
        yields.resize(std::min<std::size_t>(yields.size(), size_));
        for (std::size_t count = 0; count < static_cast<std::size_t>(size_); ++count) {
          ceilings_[rank][count + 1][output] =
              ceilings_[rank][count][output] + (count < yields.size() ? yields[count] : 0);
        }
      }
    }
  }

  /// Empty if the figures miss the goal.
  std::optional<int> worth_of(const CityFigures& figures) const {
    const bool is_enough = std::ranges::all_of(all_outputs, [&](OutputType output) {
      return figures.surplus[output] >= goal_.least_surplus[output];
    });
    return is_enough && (goal_.allows_disorder || !figures.mood.in_disorder())
               ? std::optional(weigh(figures.surplus, goal_.weights))
               : std::nullopt;
  }

  /// Gives `idle` more citizens the jobs from `rank` on.
  void assign(std::size_t rank, int idle, const OutputAmounts& base, int specialists) {
    if ((idle > 0 && rank == ranked_.size()) || steps_ == max_search_steps) {
      return;
    }
    ++steps_;
    OutputAmounts ceiling = base;
    ceiling += ceilings_[rank][idle];
    const std::optional<int> worth = worth_of(model_.figures(ceiling, specialists + idle));
    if (worth <= best_worth_) {
      return;
    }
    if (idle == 0) {
      best_worth_ = worth;
      best_ = jobs_;
      return;
    }
    CitizenJob& job = *ranked_[rank].job;
    const bool is_open = std::ranges::all_of(ranked_[rank].superiors, [](const CitizenJob* other) {
      return other->taken == other->places;
    });
    for (int count = is_open ? std::min(idle, job.places) : 0; count >= 0; --count) {
      job.taken = count;
      OutputAmounts total = base;
      for (const OutputType output : all_outputs) {
        total[output] += count * job.yield[output];
      }
      assign(rank + 1, idle - count, total, specialists + (job.specialist ? count : 0));
    }
  }

  CityCalculator model_;
  CitizenGoal goal_;
  int size_;
  std::vector<CitizenJob>& jobs_;
  std::vector<RankedJob> ranked_;
  /// For each rank and number of citizens, the most of each output that they could get from the
  /// jobs of that rank and after.
  std::vector<std::vector<OutputAmounts>> ceilings_;
  std::vector<CitizenJob> best_;
  std::optional<int> best_worth_;
  int steps_ = 0;
};

}  // namespace

JobSearchResult search_jobs(const GameFacts& game, CityId city, const OutputAmounts& centre,
                            const CitizenGoal& goal, std::vector<CitizenJob>& jobs) {
  return JobSearch(game, city, goal, jobs).run(centre);
}

}  // namespace civrules::game
