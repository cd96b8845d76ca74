#pragma once

#include <vector>

#include "rules/ruleset.hpp"

namespace civrules::ai {

/// An event effect that fires when a number reaches a goal, either once or while a variable is set.
struct QuestRule {
  EventEffectId rule;
  /// The Formula requirement that states the goal. Its left side is a single word.
  Requirement goal;
  Condition other_requirements;
  /// The requirement of the variable whose turns are the time allowed, if there is one.
  std::optional<Requirement> timer;
  /// The rules that fire if that time runs out.
  std::vector<EventEffectId> failures;
};

std::vector<QuestRule> find_quests(const Ruleset& rules);

}  // namespace civrules::ai
