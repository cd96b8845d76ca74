#pragma once

#include "ai/assessment/empire_survey.hpp"

// Everything is valued in one unit, *worth*: the benefit per turn, with one gold at about 1.

namespace civrules::ai {

/// The worth of one point of each output. Food and shields are high because they become citizens
/// and cities.
inline constexpr EnumArray<OutputType, double, count_of<OutputType>> output_worth{
    {1.6, 1.4, 1.3, 1.0, 0.4, 1.5}};

/// What a citizen at work yields, and so what it is worth to keep one content.
inline constexpr double citizen_worth = 4.5;
/// For how many turns something that has no end is counted. A delay so long halves a gain.
inline constexpr double horizon_turns = 30;

inline double worth_of(const OutputAmounts& amounts) {
  double worth = 0;
  for (const OutputType output : all_outputs) {
    worth += amounts[output] * output_worth[output];
  }
  return worth;
}

inline double middle_of(AmountRange range) {
  return (static_cast<double>(range.min) + static_cast<double>(range.max)) / 2;
}

/// A few representative cities, from older to newer.
std::vector<const SurveyedCity*> sample_cities(const EmpireSurvey& empire);
/// A rough measure of all that the empire yields in a turn.
double empire_worth(const EmpireSurvey& empire);
/// What each step toward a victory that the rules declare is worth.
double worth_of_victory(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
