#include "ai/empire/citizens.hpp"

#include "ai/assessment/quests.hpp"

namespace civrules::ai {
namespace {

/// Often enough to take up the tiles that workers have improved.
constexpr int citizen_review_period = 12;
/// For a city that its buildings keep from growing, and which has no use for spare food.
constexpr OutputAmounts weights_when_full{{0, 5, 0, 3, 0, 4}};
/// For a city that a quest wants to grow.
constexpr OutputAmounts weights_for_growth{{20, 3, 0, 2, 0, 2}};

std::optional<OutputAmounts> weights_for(const ActingPlayer& player, const EmpireSurvey& empire,
                                         const SurveyedCity& city) {
  if (!player.view.can_grow(city.id)) {
    return weights_when_full;
  }
  return quest_prize_for(player, empire, city, Formula::Op::size) > 0
             ? std::optional(weights_for_growth)
             : std::nullopt;
}

}  // namespace

void arrange_citizens(const ActingPlayer& player, const EmpireSurvey& empire, bool changed) {
  const game::View& view = player.view;
  for (const SurveyedCity& city : empire.cities) {
    const game::CityData& data = view.data(city.id);
    const bool may_be_calmer =
        data.turn_last_built + 1 == player.turn() && empire.specialists(city) > 0;
    if (data.disorder_turns > 0 || may_be_calmer || player.is_due(city.id, citizen_review_period) ||
        (changed && city.size > empire.content_size)) {
      player.submit(game::ArrangeWorkers{city.id, weights_for(player, empire, city)});
    }
  }
}

}  // namespace civrules::ai
