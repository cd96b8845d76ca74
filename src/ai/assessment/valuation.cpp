#include "ai/assessment/valuation.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// A victory is worth this many times all that the empire yields, or the second to a player who
/// is about to win by conquest.
constexpr double victory_factor = 10;
constexpr double victory_factor_for_conqueror = 0.003;
/// A rival with less of the conqueror's power than this will fall before it wins a race.
constexpr double harmless_share = 0.4;
constexpr std::size_t sample_size = 3;

}  // namespace

std::vector<const SurveyedCity*> sample_cities(const EmpireSurvey& empire) {
  const std::size_t all = empire.cities.size();
  const std::size_t count = std::min(all, sample_size);
  std::vector<const SurveyedCity*> sample;
  for (std::size_t i = 0; i < count; ++i) {
    // From the middle of each third, so that neither the capital nor a new city weighs much.
    sample.push_back(&empire.cities[all - 1 - (2 * i + 1) * all / (2 * count)]);
  }
  return sample;
}

double empire_worth(const EmpireSurvey& empire) {
  return citizen_worth * (empire.citizens + empire.city_count());
}

double worth_of_victory(const ActingPlayer& player, const EmpireSurvey& empire) {
  const Strategy& strategy = player.strategy();
  const Rival* racer = strategy.rival(strategy.front_runner);
  const bool is_conquering = strategy.is_dominant && !strategy.must_hurry &&
                             (racer == nullptr || racer->power < harmless_share * strategy.power);
  return (is_conquering ? victory_factor_for_conqueror : victory_factor) * empire_worth(empire);
}

}  // namespace civrules::ai
