#include "game/player/score.hpp"

#include "engine/derived_facts.hpp"
#include "mechanics/player/spaceship.hpp"

namespace civrules::game {

bool has_landed_spaceship(const Game& game, PlayerId player) {
  const std::optional<int>& year = game.data(player).spaceship.arrival_year;
  return year && game.world.date().year >= *year;
}

int score_of(const Game& game, PlayerId player) {
  const Player& facts = game.player(player);
  const PlayerData& data = game.data(player);
  if (facts.is_barbarian()) {
    return 0;
  }
  int score = 2 * (facts.techs.size() - 1 + facts.future_techs * 5 / 2);
  for (const CityId city : facts.cities) {
    score += game.city(city).size;
  }
  for (const BuildingId wonder : facts.wonders) {
    score += game.rules().buildings[wonder].genus == BuildingGenus::great_wonder ? 5 : 0;
  }
  return score + data.units_built / 10 + data.units_killed / 3 +
         culture_of(game.world, player) / 50 +
         (has_landed_spaceship(game, player) ? landing_score(data.spaceship.parts) : 0);
}

}  // namespace civrules::game
