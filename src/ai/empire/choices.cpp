#include "ai/empire/choices.hpp"

#include <algorithm>
#include <limits>

#include "ai/assessment/appraiser.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"

namespace civrules::ai {
namespace {

/// Nothing if the author gave no weights, or those of the open options are all 0.
ChoiceOptionId option_by_weight(const ActingPlayer& player, const OfferedChoice& choice) {
  const auto weight_of = [](const OfferedOption& option) {
    constexpr int heaviest = std::numeric_limits<int>::max() / limits::options_of_choice;
    return option.is_open() ? std::min(option.weight.value_or(1), heaviest) : 0;
  };
  int total = 0;
  bool is_weighted = false;
  for (const OfferedOption& option : choice.options) {
    total += weight_of(option);
    is_weighted = is_weighted || option.weight;
  }
  if (!is_weighted || total == 0) {
    return {};
  }
  int roll = player.stable_random(
      mix(static_cast<std::uint64_t>(choice.number), static_cast<std::uint64_t>(player.turn())),
      total);
  return std::ranges::find_if(
             choice.options,
             [&](const OfferedOption& option) { return (roll -= weight_of(option)) < 0; })
      ->id;
}

ChoiceOptionId option_by_worth(const ActingPlayer& player, const OfferedChoice& choice) {
  const EmpireSurvey empire(player);
  Appraiser appraiser(player, empire);
  BestChoice<ChoiceOptionId> best;
  for (const OfferedOption& option : choice.options) {
    double worth = 0;
    for (const OutcomeForecast& forecast : option.forecasts) {
      worth += appraiser.total_of(forecast);
    }
    if (option.is_open()) {
      best.offer(option.id, worth);
    }
  }
  return best.choice;
}

bool answer(const ActingPlayer& player, const OfferedChoice& choice) {
  const ChoiceOptionId weighted = option_by_weight(player, choice);
  const ChoiceOptionId option = weighted ? weighted : option_by_worth(player, choice);
  return option && player.submit(game::Choose{option, static_cast<int>(choice.number)});
}

}  // namespace

void answer_choices(const ActingPlayer& player) {
  // An answer may close other options, and open further choices without end.
  for (int answered = 0; answered < limits::open_choices; ++answered) {
    if (std::ranges::none_of(player.view.choices(),
                             [&](const OfferedChoice& choice) { return answer(player, choice); })) {
      return;
    }
  }
}

}  // namespace civrules::ai
