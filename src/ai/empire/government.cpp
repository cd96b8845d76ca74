#include "ai/empire/government.hpp"

#include "ai/assessment/appraiser.hpp"

namespace civrules::ai {
namespace {

constexpr int government_review_period = 10;
/// The share of the empire's output that a change must gain. It pays for the anarchy, and prevents
/// switching back and forth between two equal governments.
constexpr double least_gain = 0.04;

}  // namespace

bool review_government(const ActingPlayer& player, const EmpireSurvey& empire) {
  const game::View& view = player.view;
  const GovernmentId present = view.player().government;
  const GovernmentId anarchy = player.rules.revolution_government;
  const GovernmentId target = view.data().target_government;
  const bool has_no_target = present == anarchy && (!target || target == anarchy);
  const bool is_due =
      player.is_due(view.me(), government_review_period) || view.research().just_discovered;
  if (empire.cities.empty() || (present == anarchy ? !has_no_target : !is_due)) {
    return false;
  }
  Appraiser appraiser(player, empire);
  BestChoice<GovernmentId> best;
  for (const GovernmentId government : player.rules.governments.ids()) {
    if (government != anarchy && government != present && view.can_adopt(government)) {
      best.offer(government, appraiser.worth_of(government));
    }
  }
  if (!best.choice || (!has_no_target && best.score < appraiser.worth_of(present) +
                                                          least_gain * empire_worth(empire))) {
    return false;
  }
  return player.submit(game::ChangeGovernment{best.choice});
}

}  // namespace civrules::ai
