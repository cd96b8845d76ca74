#include "ai/units/return_to_city.hpp"

namespace civrules::ai {

void return_to_city(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit) {
  const TileId here = player.tile_of(unit);
  const int region = player.view.region(here);
  const SurveyedCity* home =
      empire.nearest_city(here, [&](const SurveyedCity& city) { return city.region == region; });
  if (home != nullptr && player.send(unit, home->tile)) {
    return;
  }
  const bool should_disband = !player.own_city_at(here) && empire.foes.empty() &&
                              player.view.unit(unit).home &&
                              player.profile_of(unit).category != UnitCategory::leader;
  if (!should_disband || !player.disband(unit)) {
    player.fortify(unit);
  }
}

}  // namespace civrules::ai
