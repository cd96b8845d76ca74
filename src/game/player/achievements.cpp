#include "game/player/achievements.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "engine/derived_facts.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/scripts/signals.hpp"
#include "mechanics/city/figures.hpp"

namespace civrules::game {
namespace {

bool knows_enough_map(const Game& game, PlayerId player, int pct) {
  std::int64_t known = 0;
  MapMemory::for_each(game.data(player).map, [&](TileId /*tile*/, const KnownTile& tile_record) {
    known += tile_record.ground ? 1 : 0;
  });
  const std::int64_t size = game.grid().size();
  return known >= size - size * (100 - pct) / 100;
}

int known_continents(const Game& game, PlayerId player) {
  const MapRegions& regions = game.world.regions();
  std::vector<bool> known(static_cast<std::size_t>(regions.continent_count()) + 1);
  MapMemory::for_each(game.data(player).map, [&](TileId tile, const KnownTile& tile_record) {
    if (tile_record.ground && regions.number(tile) > 0) {
      known[static_cast<std::size_t>(regions.number(tile))] = true;
    }
  });
  return static_cast<int>(std::ranges::count(known, true));
}

int nationalities_of(const Game& game, PlayerId player) {
  BitSet<PlayerId, limits::players> found;
  for (const CityId id : game.player(player).cities) {
    const City& city = game.city(id);
    if (city.citizens_of(player) > 0) {
      found.insert(player);
    }
    for (const CitizensOfNationality& group : city.foreigners) {
      found.insert(group.nationality);
    }
  }
  return found.size();
}

/// In percent.
int literacy_of(const Game& game, PlayerId player) {
  std::int64_t people = 0;
  std::int64_t readers = 0;
  for (const CityId city : game.player(player).cities) {
    const std::int64_t thousands = game.city(city).population() / 1000;
    people += thousands;
    readers += thousands *
               std::clamp(output_bonus_pct(game, city, OutputType::science) - 100, 0, 100) / 100;
  }
  if (people == 0) {
    return 0;
  }
  return static_cast<int>(people < 10000 ? readers * 100 / people : readers / (people / 100));
}

bool qualifies(Game& game, PlayerId player, const Achievement& achievement) {
  const int value = achievement.value;
  const std::vector<CityId>& cities = game.player(player).cities;
  switch (achievement.kind) {
    case AchievementKind::spaceship: return game.data(player).spaceship.arrival_year.has_value();
    case AchievementKind::map_known: return knows_enough_map(game, player, value);
    case AchievementKind::multicultural: return nationalities_of(game, player) >= value;
    case AchievementKind::cultured_city:
      return std::ranges::any_of(cities,
                                 [&](CityId id) { return culture_of(game.world, id) >= value; });
    case AchievementKind::cultured_nation: return culture_of(game.world, player) >= value;
    case AchievementKind::lucky: return game.state.random.politics.below(10000) < value;
    case AchievementKind::huts: return game.data(player).huts_entered >= value;
    case AchievementKind::metropolis:
      return std::ranges::any_of(cities, [&](CityId id) { return game.city(id).size >= value; });
    case AchievementKind::literate: return literacy_of(game, player) >= value;
    case AchievementKind::killer: return game.data(player).units_killed >= value;
    case AchievementKind::rich: return game.player(player).gold >= value;
    case AchievementKind::land_ahoy:
      return game.grid().size() > 0 && known_continents(game, player) >= value;
  }
  return false;
}

void award(Game& game, PlayerId player, AchievementId id, bool is_first) {
  const Achievement& achievement = game.rules().achievements[id];
  game.world.set_achievement(player, id, true);
  game.world.details(player).history += achievement.culture;
  const std::string& message = is_first ? achievement.first_message : achievement.later_message;
  if (message.empty()) {
    tell(game, player, {}, news::achievement_gained, achievement);
  } else {
    tell(game, player, {}, news::achievement_message, achievement, message);
  }
  game.fire(Event::achievement_gained,
            {.player = player, .topic = EventTopic::of(RequirementKind::achievement, id)});
  signal(game, ScriptSignal::achievement_gained, id, player, is_first);
}

}  // namespace

void award_achievements(Game& game) {
  for (const AchievementId id : game.rules().achievements.ids()) {
    const Achievement& achievement = game.rules().achievements[id];
    const auto has_it = [&](PlayerId player) {
      return game.player(player).achievements.contains(id);
    };
    const bool is_claimed = std::ranges::any_of(game.world.players(), has_it);
    if (is_claimed && achievement.unique) {
      continue;
    }
    std::vector<PlayerId> earners;
    for (const PlayerId player : living_players(game)) {
      if (!has_it(player) && !game.player(player).is_barbarian() &&
          qualifies(game, player, achievement)) {
        earners.push_back(player);
      }
    }
    if (!is_claimed && !earners.empty()) {
      award(game, take_random(game.state.random.politics, earners), id, true);
    }
    if (!achievement.unique) {
      for (const PlayerId player : earners) {
        award(game, player, id, false);
      }
    }
  }
}

}  // namespace civrules::game
