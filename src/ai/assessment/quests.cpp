#include "ai/assessment/quests.hpp"

#include "ai/assessment/appraiser.hpp"

namespace civrules::ai {
namespace {

int turns_allowed(const game::View& view, const QuestRule& quest, CityId city) {
  if (!quest.timer) {
    return static_cast<int>(horizon_turns);
  }
  const VariableValues& values =
      quest.timer->range == Range::city ? view.city(city).variables : view.player().variables;
  const int turns = values[quest.timer->as<RuleVariableId>()].turns_left;
  return turns > 0 ? turns : static_cast<int>(horizon_turns);
}

std::optional<OpenQuest> assess_quest(const ActingPlayer& player, const EmpireSurvey& empire,
                                      const SurveyedCity& city, const QuestRule& quest) {
  const game::View& view = player.view;
  const Context context = view.context(city.id);
  if (!player.may_hold(quest.other_requirements, context) || view.is_used_up(quest.rule, context)) {
    return std::nullopt;
  }
  const ComparedFormula& sides = player.rules.compared_formulas[quest.goal.as<ComparedFormulaId>()];
  const std::optional<AmountRange> now = view.bounds(sides.left, context);
  const std::optional<AmountRange> right = view.bounds(sides.right.value_or(Formula()), context);
  if (!now || !right) {
    return std::nullopt;
  }
  OpenQuest open{.measure = &sides.left, .turns_left = turns_allowed(view, quest, city.id)};
  open.goal = middle_of(*right) + static_cast<double>(quest.goal.threshold) +
              (quest.goal.comparison == Comparison::greater ? 1 : 0);
  open.missing = open.goal - middle_of(*now);
  if (open.missing <= 0) {
    return std::nullopt;
  }
  Appraiser appraiser(player, empire);
  open.prize = appraiser.total_of_firing(quest.rule, city);
  for (const EventEffectId failure : quest.failures) {
    open.prize -= appraiser.total_of_firing(failure, city);
  }
  return open.prize > 0 ? std::optional(open) : std::nullopt;
}

}  // namespace

std::vector<OpenQuest> open_quests(const ActingPlayer& player, const EmpireSurvey& empire,
                                   const SurveyedCity& city) {
  std::vector<OpenQuest> open;
  for (const QuestRule& quest : player.analysis.quests) {
    if (const std::optional<OpenQuest> assessed = assess_quest(player, empire, city, quest)) {
      open.push_back(*assessed);
    }
  }
  return open;
}

double quest_prize_for(const ActingPlayer& player, const EmpireSurvey& empire,
                       const SurveyedCity& city, Formula::Op word) {
  double prize = 0;
  for (const OpenQuest& quest : open_quests(player, empire, city)) {
    prize += quest.is_for(word) ? quest.prize_per_point() : 0;
  }
  return prize;
}

}  // namespace civrules::ai
