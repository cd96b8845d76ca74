#include "game/player/loot.hpp"

#include "game/city/buildings.hpp"
#include "game/city/conquest.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"

namespace civrules::game {
namespace {

/// About half of the tiles, and every city's.
void loot_map(Game& game, PlayerId victor, PlayerId victim) {
  for (const TileId tile : game.grid().tiles()) {
    if (game.state.random.combat.chance(50) || game.tile(tile).city) {
      share_tile(game, victim, victor, tile);
    }
  }
}

/// Up to three, with one chance in three of stopping after each.
void loot_techs(Game& game, PlayerId victor, PlayerId victim) {
  RandomStream& random = game.state.random.combat;
  int left = 1 + random.below(3);
  while (left > 0 && steal_tech(game, victor, victim) && random.below(3) != 0) {
    --left;
  }
}

/// Returns how many. Small numbers are the likeliest, and a victim with five or fewer loses none.
int loot_cities(Game& game, PlayerId victor, PlayerId victim) {
  constexpr int unit_range = 7;
  RandomStream& random = game.state.random.combat;
  std::vector<CityId> cities = game.player(victim).cities;
  const int count = random.below(random.below(std::ssize(cities) - 3));
  for (int taken = 0; taken < count; ++taken) {
    const CityId city = take_random(random, cities);
    // The victim gets no new palace.
    lose_small_wonders(game, city);
    transfer_city(game, city, victor, {.unit_range = unit_range, .raze = true});
  }
  return count;
}

}  // namespace

void loot_player(Game& game, PlayerId victor, PlayerId victim) {
  const int gold = game.state.random.combat.below(1 + game.player(victim).gold);
  add_gold(game, victim, -gold);
  add_gold(game, victor, gold);
  loot_map(game, victor, victim);
  loot_techs(game, victor, victim);
  const int cities = loot_cities(game, victor, victim);
  tell(game, victor, {}, news::nation_looted, victim, gold, cities);
}

}  // namespace civrules::game
