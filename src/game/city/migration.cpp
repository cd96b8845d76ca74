#include "game/city/migration.hpp"

#include <algorithm>
#include <map>

#include "engine/derived_facts.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/messages/tell.hpp"
#include "game/scripts/signals.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/city/migration.hpp"

namespace civrules::game {
namespace {

/// The nationality of a random one of the city's citizens.
PlayerId random_nationality(const City& city, RandomStream& random) {
  int position = random.below(city.size);
  for (const CitizensOfNationality& group : city.foreigners) {
    position -= group.count;
    if (position < 0) {
      return group.nationality;
    }
  }
  return city.owner;
}

/// Takes a citizen from the city, and returns its nationality. Those of `host`'s nationality leave
/// first. Returns nothing if the city's last citizen must stay.
PlayerId take_migrant(Game& game, CityId id, PlayerId host) {
  const City& city = game.city(id);
  PlayerId nationality = city.citizens_of(host) > 0 ? host : city.owner;
  if (city.citizens_of(nationality) == 0) {
    nationality = random_nationality(city, game.state.random.cities);
  }
  if (city.size > 1) {
    tell_owner(game, news::migrants_left, id);
    game.world.details(id).food_stock /= 2;
    remove_citizen(game, id, nationality);
    signal(game, ScriptSignal::city_size_change, id, -1, CitySizeReason::migration_from);
    return nationality;
  }
  const CityId heir = nearest_city(game, city.owner, city.tile, id);
  if (!heir || std::ranges::any_of(city.buildings, [&](BuildingId building) {
        return game.rules().buildings[building].is_wonder();
      })) {
    return {};
  }
  tell_owner(game, news::migrants_left, id);
  for (const UnitId unit : copy_of(city.supported)) {
    game.world.set_home(unit, heir);
  }
  signal(game, ScriptSignal::city_size_change, id, -1, CitySizeReason::migration_from);
  destroy_city(game, id, {});
  return nationality;
}

void migrate(Game& game, CityId from, CityId to) {
  if ((game.settings().is_on(Setting::mgr_foodneeded) && !can_feed_migrant(game, to)) ||
      !may_reach_size(game, to, game.city(to).size + 1)) {
    return;
  }
  if (const PlayerId nationality = take_migrant(game, from, game.city(to).owner)) {
    tell_owner(game, news::migrants_arrived, to);
    add_citizen(game, to, nationality);
  }
}

/// One turn's migration. Each city keeps the score that it had when that was first needed.
class MigrationRound {
 public:
  explicit MigrationRound(Game& game) : game_(game) {}

  /// A city of the same owner that draws the citizens rules out any foreign one.
  void consider(CityId from) {
    for (const bool abroad : {false, true}) {
      const int chance =
          game_.settings()[abroad ? Setting::mgr_worldchance : Setting::mgr_nationchance];
      if (const CityId to = chance > 0 ? best_destination(from, abroad) : CityId()) {
        if (game_.state.random.cities.chance(chance)) {
          migrate(game_, from, to);
        }
        return;
      }
    }
  }

 private:
  double score(CityId city) {
    const auto [entry, is_new] = scores_.try_emplace(city);
    if (is_new) {
      entry->second = migration_score(game_, city);
    }
    return entry->second;
  }

  CityId best_destination(CityId from, bool abroad) {
    constexpr double reluctance = 3;
    const City& home = game_.city(from);
    double to_beat = std::max(0.0, reluctance * score(from));
    CityId best;
    for (const CityId id : game_.world.cities()) {
      const City& other = game_.city(id);
      const int range = migration_range(game_, id);
      const int distance = game_.grid().step_distance(home.tile, other.tile);
      if (id == from || (other.owner != home.owner) != abroad || distance > range) {
        continue;
      }
      const int kinship = abroad && home.citizens_of(other.owner) > 0 ? 2 : 1;
      if (const double pull = kinship * score(id) * (range + 1 - distance) / (range + 1);
          pull > to_beat) {
        to_beat = pull;
        best = id;
      }
    }
    return best;
  }

  Game& game_;
  std::map<CityId, double> scores_;
};

bool is_due_for_migration(const Game& game, CityId city) {
  const int age = game.turn() - game.city(city).turn_founded;
  return age != 0 && age % game.settings()[Setting::mgr_turninterval] == 0 &&
         capital_rank(game.world, city) <= 0;
}

}  // namespace

void run_migration(Game& game) {
  if (!game.settings().is_on(Setting::migration)) {
    return;
  }
  MigrationRound round(game);
  for (const PlayerId player : game.world.players()) {
    for (const CityId city : copy_of(game.player(player).cities)) {
      if (is_due_for_migration(game, city)) {
        round.consider(city);
      }
    }
  }
}

}  // namespace civrules::game
