#include "ai/empire/research.hpp"

#include <algorithm>
#include <array>

#include "ai/assessment/unit_types.hpp"
#include "ai/assessment/valuation.hpp"

namespace civrules::ai {
namespace {

/// Goals further off than this many techs are left for later.
constexpr int longest_path = 8;
/// Each further tech on the way to a goal delays its reward.
constexpr double discount_per_tech = 0.08;
/// The part of a building's worth that is gained: it must still be built, and not everywhere.
constexpr double building_share = 0.4;
constexpr double wonder_share = 0.2;
/// Cities grow, so a government is worth more by the time it is known than it seems today.
constexpr double government_factor = 2;

// As shares of all that the empire yields.
constexpr double any_tech_share = 0.005;
constexpr double extra_share = 0.02;
constexpr double bonus_tech_share = 0.03;

/// How much better units for one purpose matter to research.
struct UnitResearchWeight {
  UnitPurpose purpose;
  /// What it is worth to double the merit of the best type, or to get the first.
  double share;
};
constexpr std::array unit_needs{
    UnitResearchWeight{UnitPurpose::defend, 0.05}, UnitResearchWeight{UnitPurpose::attack, 0.05},
    UnitResearchWeight{UnitPurpose::found, 0.2},   UnitResearchWeight{UnitPurpose::work, 0.08},
    UnitResearchWeight{UnitPurpose::carry, 0.07},  UnitResearchWeight{UnitPurpose::skirmish, 0.015},
    UnitResearchWeight{UnitPurpose::trade, 0.02}};

/// Estimates the worth of what a tech unlocks.
class TechAppraiser {
 public:
  TechAppraiser(const ActingPlayer& player, const EmpireSurvey& empire)
      : player_(player),
        empire_(empire),
        city_(*sample_cities(empire).front()),
        present_government_(worth_of(player, empire, player.view.player().government)) {
    for (std::size_t i = 0; i < unit_needs.size(); ++i) {
      const UnitTypeId type = best_unit_type(player, unit_needs[i].purpose);
      merits_[i] = type ? merit_of(player, type, unit_needs[i].purpose) : 0;
    }
  }

  double operator()(TechId tech) const {
    const RulesetAnalysis::TechUnlocks& unlocks = player_.analysis.techs[tech];
    double share = any_tech_share + extra_share * unlocks.extras;
    if (player_.rules.techs[tech].flags.contains(TechFlag::bonus_tech)) {
      share += bonus_tech_share;
    }
    for (const UnitTypeId type : unlocks.units) {
      share += unit_share(type);
    }
    double worth = share * empire_worth(empire_) +
                   std::max(0.0, worth_of(player_, empire_, city_, unlocks.effects));
    for (const BuildingId building : unlocks.buildings) {
      worth += building_worth(building);
    }
    for (const GovernmentId government : unlocks.governments) {
      const double gain = worth_of(player_, empire_, government) - present_government_;
      worth += government_factor * std::max(0.0, gain);
    }
    return worth;
  }

 private:
  double unit_share(UnitTypeId type) const {
    double share = 0;
    for (std::size_t i = 0; i < unit_needs.size(); ++i) {
      const double merit = merit_of(player_, type, unit_needs[i].purpose);
      if (merit > merits_[i]) {
        share += unit_needs[i].share * (merits_[i] > 0 ? std::min(1.0, merit / merits_[i] - 1) : 1);
      }
    }
    return share;
  }

  double building_worth(BuildingId building) const {
    const bool is_wonder = player_.rules.buildings[building].is_wonder();
    if (is_wonder && player_.view.was_built(building)) {
      return 0;
    }
    const double worth = std::max(0.0, worth_of(player_, empire_, city_, building));
    return worth * (is_wonder ? wonder_share : building_share * empire_.city_count());
  }

  const ActingPlayer& player_;
  const EmpireSurvey& empire_;
  const SurveyedCity& city_;
  double present_government_;
  std::array<double, unit_needs.size()> merits_{};
};

}  // namespace

TechId best_goal(const ActingPlayer& player, const EmpireSurvey& empire) {
  struct Step {
    double worth = 0;
    double cost = 0;
  };
  const game::View& view = player.view;
  const TechAppraiser appraise(player, empire);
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
