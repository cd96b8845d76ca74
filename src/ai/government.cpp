#include "ai/government.hpp"

#include "ai/valuation.hpp"

namespace civrules::ai {
namespace {

constexpr int government_review_period = 10;
/// The share of all that the realm yields which a change must gain, to pay for the anarchy and to
/// keep two equal governments from taking turns.
constexpr double least_gain = 0.05;

}  // namespace

bool review_government(const Seat& seat, const Realm& realm) {
  const game::View& view = seat.view;
  const GovernmentId present = view.player().government;
  const GovernmentId anarchy = seat.rules.revolution_government;
  const GovernmentId target = view.data().target_government;
  const bool is_adrift = present == anarchy && (!target || target == anarchy);
  const bool is_due =
      seat.is_due(view.me(), government_review_period) || view.research().just_discovered;
  if (realm.towns.empty() || (present == anarchy ? !is_adrift : !is_due)) {
    return false;
  }
  Best<GovernmentId> best;
  for (const GovernmentId government : seat.rules.governments.ids()) {
    if (government != anarchy && government != present && view.can_adopt(government)) {
      best.offer(government, worth_of(seat, realm, government));
    }
  }
  if (!best.choice || (!is_adrift && best.score < worth_of(seat, realm, present) +
                                                      least_gain * realm_worth(realm))) {
    return false;
  }
  return seat.give(game::ChangeGovernment{best.choice});
}

}  // namespace civrules::ai
