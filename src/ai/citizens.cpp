#include "ai/citizens.hpp"

namespace civrules::ai {
namespace {

/// Often enough to take up the tiles that workers have improved.
constexpr int citizen_review_period = 12;
/// For a town that its buildings keep from growing, and which has no use for spare food.
constexpr Outputs weights_when_full{{0, 5, 0, 3, 0, 4}};

}  // namespace

void arrange_citizens(const Seat& seat, const Realm& realm, bool changed) {
  const game::View& view = seat.view;
  for (const Town& town : realm.towns) {
    const game::CityData& data = view.data(town.id);
    const bool may_be_calmer =
        data.turn_last_built + 1 == seat.turn() && realm.specialists(town) > 0;
    if (data.disorder_turns > 0 || may_be_calmer || seat.is_due(town.id, citizen_review_period) ||
        (changed && town.size > realm.content_size)) {
      seat.give(game::ArrangeWorkers{
          town.id, view.can_grow(town.id) ? std::nullopt : std::optional(weights_when_full)});
    }
  }
}

}  // namespace civrules::ai
