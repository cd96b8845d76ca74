#pragma once

#include <vector>

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// A goal that the player has not reached yet, can reach in time, and that pays.
struct OpenQuest {
  /// The word of a formula that must grow, such as `gold`.
  const Formula* measure = nullptr;
  double goal = 0;
  double missing = 0;
  /// In gold: its reward, and any penalty that it averts.
  double prize = 0;
  int turns_left = 0;

  bool is_for(Formula::Op word) const { return measure->op == word; }
  double prize_per_point() const { return prize / missing; }
};

/// The quests of the player and of this city.
std::vector<OpenQuest> open_quests(const ActingPlayer& player, const EmpireSurvey& empire,
                                   const SurveyedCity& city);
/// What the quests of the player and of this city pay for one more of what the word counts.
double quest_prize_for(const ActingPlayer& player, const EmpireSurvey& empire,
                       const SurveyedCity& city, Formula::Op word);

}  // namespace civrules::ai
