#include "game/city/buildings.hpp"

#include <algorithm>
#include <utility>

#include "engine/conditions/evaluate.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/scripts/signals.hpp"
#include "mechanics/city/build_cost.hpp"

namespace civrules::game {

void rank_capitals(Game& game, PlayerId player) {
  if (game.rules().city.ranks_capitals) {
    for (const CityId city : game.player(player).cities) {
      game.world.details(city).capital_rank = game.effect(EffectType::capital_city, city);
    }
  }
}

void clear_capital_rank(Game& game, CityId city) {
  if (game.rules().city.ranks_capitals) {
    game.world.details(city).capital_rank = 0;
  }
}

void add_building(Game& game, CityId city, BuildingId building) {
  const PlayerId owner = game.city(city).owner;
  if (const auto part = game.tables().buildings[building].ship_part) {
    int& count = game.data(owner).spaceship.parts[*part];
    count = std::min(count + 1, complete_ship[*part]);
    return;
  }
  const BuildingGenus genus = game.rules().buildings[building].genus;
  if (genus == BuildingGenus::small_wonder) {
    if (const CityId former = game.world.city_with(owner, building)) {
      game.world.set_building(former, building, false);
    }
  } else if (genus == BuildingGenus::great_wonder) {
    tell_everyone(game, news::wonder_completed, owner, building);
  }
  game.world.set_building(city, building, true);
}

bool stands_elsewhere(const Game& game, CityId city, BuildingId building) {
  return game.rules().buildings[building].genus == BuildingGenus::great_wonder &&
         std::ranges::any_of(game.world.cities(), [&](CityId other) {
           return other != city && game.city(other).buildings.contains(building);
         });
}

void lose_building(Game& game, CityId city, BuildingId building, BuildingLossReason reason,
                   UnitId destroyer) {
  game.world.set_building(city, building, false);
  signal(game, ScriptSignal::building_lost, city, building, reason, destroyer);
}

void sell_building(Game& game, CityId city, BuildingId building, BuildingLossReason reason) {
  add_gold(game, game.city(city).owner, base_cost(game, building));
  lose_building(game, city, building, reason);
}

std::vector<BuildingId> improvements_of(const Game& game, CityId city) {
  std::vector<BuildingId> found = copy_of(game.city(city).buildings);
  std::erase_if(found, [&](BuildingId id) {
    return game.rules().buildings[id].genus != BuildingGenus::improvement;
  });
  return found;
}

void sell_obsolete_buildings(Game& game, CityId city) {
  for (const BuildingId building : improvements_of(game, city)) {
    if (is_obsolete(game.world, building, game.city(city).owner, city)) {
      sell_building(game, city, building, BuildingLossReason::obsolete);
      tell_owner(game, news::obsolete_building_sold, city, building, base_cost(game, building));
    }
  }
}

void give_initial_buildings(Game& game, CityId city) {
  const Ruleset& rules = game.rules();
  const PlayerId owner = game.city(city).owner;
  const bool again = std::exchange(game.world.details(owner).had_first_city, true);
  if (game.player(owner).is_barbarian() || (again && !game.settings().is_on(Setting::savepalace))) {
    return;
  }
  std::vector<BuildingId> gifts = rules.start.buildings;
  if (const NationId nation = game.player(owner).nation) {
    const std::vector<BuildingId>& own = rules.nations[nation].init_buildings;
    gifts.insert(gifts.end(), own.begin(), own.end());
  }
  for (const BuildingId gift : gifts) {
    if ((!again || rules.buildings[gift].flags.contains(BuildingFlag::save_small_wonder)) &&
        !game.world.facts().wonders_ever_built.contains(gift)) {
      add_building(game, city, gift);
    }
  }
}

std::vector<BuildingId> wonders_to_rebuild(const Game& game, CityId city) {
  std::vector<BuildingId> wonders = copy_of(game.city(city).buildings);
  std::erase_if(wonders, [&](BuildingId id) {
    const Building& building = game.rules().buildings[id];
    return building.genus != BuildingGenus::small_wonder ||
           !building.flags.contains(BuildingFlag::save_small_wonder) ||
           !game.settings().is_on(Setting::savepalace);
  });
  return wonders;
}

void lose_small_wonders(Game& game, CityId city) {
  for (const BuildingId id : copy_of(game.city(city).buildings)) {
    if (game.rules().buildings[id].genus == BuildingGenus::small_wonder) {
      lose_building(game, city, id, BuildingLossReason::conquered);
    }
  }
}

void rebuild_small_wonders(Game& game, PlayerId player, const std::vector<BuildingId>& wonders) {
  if (game.player(player).cities.empty()) {
    return;
  }
  for (const BuildingId wonder : wonders) {
    const CityId city = game.state.random.cities.pick(game.player(player).cities);
    add_building(game, city, wonder);
    tell_owner(game, news::building_rebuilt, city, wonder);
  }
}

}  // namespace civrules::game
