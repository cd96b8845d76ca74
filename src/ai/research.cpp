#include "ai/research.hpp"

#include <algorithm>
#include <array>

#include "ai/arms.hpp"
#include "ai/valuation.hpp"

namespace civrules::ai {
namespace {

/// Goals further off than this many techs are left for later, but for a victory.
constexpr int longest_path = 8;
/// Each further tech on the way to a goal delays its reward.
constexpr double impatience = 0.08;
/// The part of a building's worth that is gained: it must still be built, and not everywhere.
constexpr double building_share = 0.4;
constexpr double wonder_share = 0.2;
/// Towns grow, so a government is worth more by the time it is known than it seems today.
constexpr double government_factor = 2;

// As shares of all that the realm yields.
constexpr double any_tech_share = 0.005;
constexpr double extra_share = 0.02;
constexpr double bonus_tech_share = 0.03;

struct Need {
  Purpose purpose;
  /// What it is worth to double the merit of the best type, or to get the first.
  double share;
};
constexpr std::array needs{Need{Purpose::defend, 0.05}, Need{Purpose::attack, 0.05},
                           Need{Purpose::found, 0.2},   Need{Purpose::work, 0.08},
                           Need{Purpose::carry, 0.07},  Need{Purpose::skirmish, 0.015},
                           Need{Purpose::trade, 0.02}};

/// Prices what techs unlock.
class TechAppraiser {
 public:
  TechAppraiser(const Seat& seat, const Realm& realm)
      : seat_(seat),
        realm_(realm),
        town_(*sample_towns(realm).front()),
        present_government_(worth_of(seat, realm, seat.view.player().government)) {
    for (std::size_t i = 0; i < needs.size(); ++i) {
      const UnitTypeId type = best_type(seat, needs[i].purpose);
      merits_[i] = type ? merit_of(seat, type, needs[i].purpose) : 0;
    }
  }

  double operator()(TechId tech) const {
    const Lore::TechLore& lore = seat_.lore.techs[tech];
    double share = any_tech_share + extra_share * lore.extras;
    if (seat_.rules.techs[tech].flags.contains(TechFlag::bonus_tech)) {
      share += bonus_tech_share;
    }
    for (const UnitTypeId type : lore.units) {
      share += unit_share(type);
    }
    double worth =
        share * realm_worth(realm_) + std::max(0.0, worth_of(seat_, realm_, town_, lore.perks));
    for (const BuildingId building : lore.buildings) {
      worth += building_worth(building);
    }
    for (const GovernmentId government : lore.governments) {
      const double gain = worth_of(seat_, realm_, government) - present_government_;
      worth += government_factor * std::max(0.0, gain);
    }
    return worth;
  }

 private:
  double unit_share(UnitTypeId type) const {
    double share = 0;
    for (std::size_t i = 0; i < needs.size(); ++i) {
      const double merit = merit_of(seat_, type, needs[i].purpose);
      if (merit > merits_[i]) {
        share += needs[i].share * (merits_[i] > 0 ? std::min(1.0, merit / merits_[i] - 1) : 1);
      }
    }
    return share;
  }

  double building_worth(BuildingId building) const {
    const bool is_wonder = seat_.rules.buildings[building].is_wonder();
    if (is_wonder && seat_.view.was_built(building)) {
      return 0;
    }
    const double worth = std::max(0.0, worth_of(seat_, realm_, town_, building));
    return worth * (is_wonder ? wonder_share : building_share * realm_.town_count());
  }

  const Seat& seat_;
  const Realm& realm_;
  const Town& town_;
  double present_government_;
  std::array<double, needs.size()> merits_{};
};

}  // namespace

TechId best_goal(const Seat& seat, const Realm& realm) {
  struct Step {
    double worth = 0;
    double cost = 0;
  };
  const game::View& view = seat.view;
  const TechAppraiser appraise(seat, realm);
  IdVector<TechId, std::optional<Step>> steps(seat.rules.techs.size());
  Best<TechId> best{0};
  for (const TechId goal : seat.rules.techs.ids()) {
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
    best.offer(goal, total.worth / total.cost / (1 + impatience * path.size()));
  }
  return best.choice;
}

void direct_research(const Seat& seat, const Realm& realm) {
  const game::View& view = seat.view;
  const TechId present = view.research().goal;
  const bool has_goal = present && !view.player().techs.contains(present);
  if (realm.towns.empty() || (has_goal && !view.research().just_discovered)) {
    return;
  }
  const TechId goal = best_goal(seat, realm);
  if (goal && goal != present) {
    seat.give(game::SetGoal{goal});
  }
}

}  // namespace civrules::ai
