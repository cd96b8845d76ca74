#include "ai/empire/research.hpp"

#include <algorithm>

#include "ai/assessment/appraiser.hpp"
#include "ai/assessment/quests.hpp"

namespace civrules::ai {
namespace {

/// Goals further off than this many techs are left for later.
constexpr int longest_path = 8;
/// Each further tech on the way to a goal delays its reward.
constexpr double discount_per_tech = 0.08;

}  // namespace

TechId best_goal(const ActingPlayer& player, const EmpireSurvey& empire) {
  struct Step {
    double worth = 0;
    double cost = 0;
  };
  const game::View& view = player.view;
  Appraiser appraiser(player, empire);
  const double for_quests =
      quest_prize_for(player, empire, empire.cities.front(), Formula::Op::techs) / horizon_turns;
  const auto appraise = [&](TechId tech) {
    return appraiser.worth_of(tech) * player.misjudgement(tech.index()) + for_quests;
  };
  IdVector<TechId, std::optional<Step>> steps(player.rules.techs.size());
  BestChoice<TechId> best{0};
  for (const TechId goal : player.rules.techs.ids()) {
    const TechSet path = view.tables().techs[goal].closure - view.player().techs;
    if (!path.contains(goal) || path.size() > longest_path || !view.can_reach(goal)) {
      continue;
    }
    Step total;
    for (const TechId tech : path) {
      if (!steps[tech]) {
        steps[tech] = {appraise(tech), std::max(1.0, 1.0 * view.tech_cost(tech))};
      }
      total.worth += steps[tech]->worth;
      total.cost += steps[tech]->cost;
    }
    best.offer(goal, total.worth / total.cost / (1 + discount_per_tech * path.size()));
  }
  return best.choice;
}

void direct_research(const ActingPlayer& player, const EmpireSurvey& empire) {
  const game::View& view = player.view;
  const TechId present = view.research().goal;
  const bool has_goal = present && !view.player().techs.contains(present);
  if (empire.cities.empty() || (has_goal && !view.research().just_discovered)) {
    return;
  }
  const TechId goal = best_goal(player, empire);
  if (goal && goal != present) {
    player.submit(game::SetGoal{goal});
  }
}

}  // namespace civrules::ai
