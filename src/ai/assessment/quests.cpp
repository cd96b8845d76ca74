#include "ai/assessment/quests.hpp"

#include <algorithm>

#include "ai/assessment/appraiser.hpp"

namespace civrules::ai {
namespace {

/// A goal without a time limit is pursued once it is so many turns away.
constexpr int turns_without_limit = 20;

/// What a player can at best add to a number in a turn, and what each point costs it in gold.
struct Effort {
  double per_turn = 0;
  double cost = 0;
};

Effort effort_for(const EmpireSurvey& empire, const Formula& measure) {
  const double cities = empire.city_count();
  switch (measure.op) {
    // Gold that is saved is still there afterwards, but was not spent on science.
    case Formula::Op::gold: return {empire.citizens + cities, 0.5};
    case Formula::Op::size: return {0.15, 15};
    case Formula::Op::cities: return {0.08 + 0.03 * cities, 10};
    case Formula::Op::techs: return {0.3, 0};
    case Formula::Op::units:
    case Formula::Op::count: return {0.1 + 0.06 * cities, 0};
    default: return {};
  }
}

int turns_allowed(const game::View& view, const QuestRule& quest, CityId city) {
  if (!quest.timer) {
    return turns_without_limit;
  }
  const VariableValues& values =
      quest.timer->range == Range::city ? view.city(city).variables : view.player().variables;
  const int turns = values[quest.timer->as<RuleVariableId>()].turns_left;
  return turns > 0 ? turns : turns_without_limit;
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
  const Effort effort = effort_for(empire, sides.left);
  const bool is_for_one_city = open.is_for(Formula::Op::size) &&
                               !(quest.timer && quest.timer->range == Range::city) &&
                               player.rules.event_effects[quest.rule].once != OnceScope::city;
  if (open.missing <= 0 || open.missing > effort.per_turn * open.turns_left ||
      (is_for_one_city &&
       &city != &*std::ranges::max_element(empire.cities, {}, &SurveyedCity::size))) {
    return std::nullopt;
  }
  Appraiser appraiser(player, empire);
  open.prize = appraiser.total_of_firing(quest.rule, city);
  for (const EventEffectId failure : quest.failures) {
    open.prize -= appraiser.total_of_firing(failure, city);
  }
  return open.prize > effort.cost * open.missing ? std::optional(open) : std::nullopt;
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
