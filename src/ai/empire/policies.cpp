#include "ai/empire/policies.hpp"

#include <algorithm>

#include "ai/assessment/effect_worth.hpp"
#include "ai/assessment/valuation.hpp"

namespace civrules::ai {
namespace {

constexpr int policy_review_period = 10;
/// How many values are tried beside the lowest, at even distances.
constexpr std::int64_t values_tried = 10;
/// The share of the empire's output that a change must gain, so that it is not undone at once.
constexpr double least_policy_gain = 0.005;

double gain_of(const ActingPlayer& player, const EmpireSurvey& empire, MultiplierId policy,
               int value) {
  const std::vector<const SurveyedCity*> sample = sample_cities(empire);
  const EffectTerms terms{.cities = static_cast<double>(empire.city_count()),
                          .policy_change = value - player.view.player().multipliers[policy]};
  double gain = 0;
  for (const SurveyedCity* city : sample) {
    gain += worth_of(player, empire, *city, player.analysis.policies[policy], terms);
  }
  return gain / static_cast<double>(sample.size());
}

}  // namespace

void review_policies(const ActingPlayer& player, const EmpireSurvey& empire) {
  if (empire.cities.empty() || !player.is_due(player.view.me(), policy_review_period)) {
    return;
  }
  for (const MultiplierId id : player.rules.multipliers.ids()) {
    const Multiplier& policy = player.rules.multipliers[id];
    // As in Freeciv, a policy goes back to its default while it must wait for its next change.
    if (policy.minimum_turns > 1 || player.view.check(game::SetMultiplier{id, policy.start})) {
      continue;
    }
    const std::int64_t step = std::max(policy.step, 1);
    const std::int64_t steps = (std::int64_t{policy.stop} - policy.start) / step;
    BestChoice<std::optional<int>> best{least_policy_gain * empire_worth(empire)};
    for (std::int64_t i = 0; i <= values_tried; ++i) {
      const auto value = static_cast<int>(policy.start + steps * i / values_tried * step);
      best.offer(value, gain_of(player, empire, id, value));
    }
    if (best.choice) {
      player.submit(game::SetMultiplier{id, *best.choice});
    }
  }
}

}  // namespace civrules::ai
