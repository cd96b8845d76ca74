#include "engine/events/pick_chances.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace civrules {
namespace {

/// How many candidates have each weight above 0.
using WeightCounts = std::map<std::int64_t, std::size_t>;

constexpr double most_draw_work = 200'000;

// To draw by weight without replacement is to give each candidate a random time, exponential at the
// rate of its weight, and to take the earliest. So a candidate is drawn if fewer than `draws` of
// the others come before its time.

double chance_of_fewer(const WeightCounts& others, std::size_t draws, double time) {
  // The chance that exactly so many have come.
  std::vector<double> exactly(draws);
  exactly.front() = 1;
  for (const auto& [weight, count] : others) {
    const double later = std::exp(-static_cast<double>(weight) * time);
    for (std::size_t each = 0; each < count; ++each) {
      double one_fewer = 0;
      for (double& chance : exactly) {
        const double before = chance;
        chance = before * later + one_fewer * (1 - later);
        one_fewer = before;
      }
    }
  }
  return std::accumulate(exactly.begin(), exactly.end(), 0.0);
}

/// Integrates over the logarithm of the time, where equal steps give some 12 digits.
double chance_to_be_drawn(WeightCounts weights, std::int64_t own, std::size_t draws) {
  --weights[own];
  const auto rate = static_cast<double>(own);
  const double step = 0.25 / std::sqrt(static_cast<double>(draws));
  const double first = std::log(1e-13 / static_cast<double>(weights.rbegin()->first));
  const auto steps = static_cast<int>((std::log(40 / rate) - first) / step);
  double sum = 0;
  for (int at = 0; at <= steps; ++at) {
    const double time = std::exp(first + at * step);
    sum += rate * time * std::exp(-rate * time) * chance_of_fewer(weights, draws, time);
  }
  return sum * step;
}

/// The chance for one candidate of each weight.
std::optional<std::map<std::int64_t, double>> draw_chances(const TargetCandidates& candidates) {
  WeightCounts weights;
  double total = 0;
  std::size_t possible = 0;
  for (const auto& [thing, weight] : candidates.all) {
    if (weight > 0) {
      ++weights[weight];
      ++possible;
      total += static_cast<double>(weight);
    }
  }
  const auto draws = static_cast<double>(candidates.count);
  std::map<std::int64_t, double> chances;
  for (const auto& [weight, count] : weights) {
    if (candidates.count == possible) {
      chances[weight] = 1;
    } else if (candidates.count <= 1 || weights.size() == 1) {
      chances[weight] = draws * static_cast<double>(weight) / total;
    } else if (draws * static_cast<double>(possible * weights.size()) <= most_draw_work) {
      chances[weight] = chance_to_be_drawn(weights, weight, candidates.count);
    } else {
      return std::nullopt;
    }
  }
  return chances;
}

}  // namespace

std::optional<std::vector<double>> pick_chances(const TargetCandidates& candidates,
                                                TargetPick pick) {
  const double kept =
      static_cast<double>(std::clamp<std::int64_t>(candidates.chance, 0, candidates.chance_sides)) /
      static_cast<double>(candidates.chance_sides);
  std::vector<double> chances(candidates.all.size());
  if (pick != TargetPick::random) {
    std::fill_n(chances.begin(), candidates.count, kept);
    return chances;
  }
  auto by_weight = draw_chances(candidates);
  if (!by_weight) {
    return std::nullopt;
  }
  std::ranges::transform(candidates.all, chances.begin(),
                         [&](const auto& each) { return kept * (*by_weight)[each.score]; });
  return chances;
}

}  // namespace civrules
