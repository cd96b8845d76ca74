#pragma once

#include <span>

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// How effects are judged.
struct EffectTerms {
  /// How many cities like this one an effect of continent range or wider serves.
  double cities = 1;
  /// Whether the city has the effects already, so that they are judged by what their loss would
  /// cost.
  bool is_in_force = false;
  /// Whether the player has another of what grants them, and so its step toward a victory.
  bool has_another = false;
  /// If set, the worth is that of a change of the effects' policy by so much.
  std::optional<int> policy_change;
};

/// What the effects would bring in a turn, judged by one city.
double worth_of(const ActingPlayer& player, const EmpireSurvey& empire, const SurveyedCity& city,
                std::span<const GrantedEffect> effects, const EffectTerms& terms);

}  // namespace civrules::ai
