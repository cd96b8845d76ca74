#include "match/standings.hpp"

#include <map>

namespace civrules::match {

std::vector<store::NationStanding> standings_in(const game::View& view) {
  const int turn = view.date().turn;
  std::map<PlayerId, store::NationStanding> by_player;
  by_player[view.me()] = {.turn = turn,
                          .player = view.me(),
                          .techs = view.player().tech_count(),
                          .gold = view.player().gold,
                          .score = view.score()};
  std::map<PlayerId, int> true_city_counts;
  for (const PlayerId other : view.others()) {
    const game::KnownPlayer known = view.known_player(other);
    if (!known.identity.alive || known.identity.barbarian != BarbarianKind::none ||
        known.stance.state == DiplomaticState::never_met) {
      continue;
    }
    store::NationStanding& standing = by_player[other] = {turn, other};
    if (known.intelligence) {
      true_city_counts[other] = known.intelligence->cities;
      standing.techs = known.intelligence->tech_count;
      standing.gold = known.intelligence->gold;
      standing.score = known.score;
    }
  }
  for (const KnownCity& city : view.known_cities()) {
    if (const auto found = by_player.find(city.owner); found != by_player.end()) {
      ++found->second.cities;
      found->second.citizens += city.size;
    }
  }
  for (const auto& [player, count] : true_city_counts) {
    by_player[player].cities = count;
  }
  std::vector<store::NationStanding> standings;
  for (const auto& [player, standing] : by_player) {
    standings.push_back(standing);
  }
  return standings;
}

}  // namespace civrules::match
