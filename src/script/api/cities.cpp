// Cities, their buildings and their counters.

#include "engine/derived_facts.hpp"
#include "game/city/buildings.hpp"
#include "game/city/conquest.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/workers.hpp"
#include "game/map/vision.hpp"
#include "game/scripts/signals.hpp"
#include "game/setup_checks.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/map/city_site.hpp"
#include "mechanics/unit/movement.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

constexpr std::int64_t cost_of_city_edit = 20'000;

template <auto Member>
auto of_city(const Game& game, CityId city) {
  return game.city(city).*Member;
}

CityFigures figures_for(ApiCall& call, CityId city) {
  call.cost = 1000;
  return city_figures(call.game, city);
}

void add_city_queries(ApiFunctions& api) {
  api.query("City.owner", of_city<&City::owner>);
  api.query("City.original", of_city<&City::founder>);
  api.query("City.size", of_city<&City::size>);
  api.query("City.tile", of_city<&City::tile>);
  api.query("City:map_sq_radius", of_city<&City::radius_sq>);
  api.query("City:culture",
            [](const Game& game, CityId city) { return culture_of(game.world, city); });
  api.query("City:has_building", [](const Game& game, CityId city, BuildingId building) {
    return game.city(city).buildings.contains(building);
  });
  api.query("City:buildings_iterate",
            [](const Game& game, CityId city) { return objects_of(game.city(city).buildings); });
  api.query("City:is_capital",
            [](const Game& game, CityId city) { return capital_rank(game.world, city) > 0; });
  api.query("City:is_primary_capital", [](const Game& game, CityId city) {
    return capital_of(game.world, game.city(city).owner) == city;
  });
  api.query("City:is_gov_center", [](const Game& game, CityId city) {
    return game.effect(EffectType::gov_center, city) > 0;
  });
  api.query("City:is_happy",
            [](ApiCall& call, CityId city) { return figures_for(call, city).happy; });
  api.query("City:is_unhappy",
            [](ApiCall& call, CityId city) { return figures_for(call, city).mood.in_disorder(); });
  api.query("City:is_celebrating",
            [](ApiCall& call, CityId city) { return figures_for(call, city).celebrating; });
  api.query("City:inspire_partisans", [](const Game& game, CityId city, PlayerId player) {
    const Context context{.player = player, .city = city, .tile = game.city(city).tile};
    return is_loyal(game.world, city, player) ? game.effect(EffectType::inspire_partisans, context)
                                              : 0;
  });
}

void add_counter_functions(ApiFunctions& api) {
  api.query("Counter:get", [](const Game& game, CityCounterId counter, CityId city) {
    return game.city(city).counters[counter];
  });
  api.edit("Counter:increase", [](Game& game, CityCounterId counter, CityId city) {
    if (game.rules().counters[counter].kind == CityCounterKind::user) {
      int& count = game.world.details(city).counters[counter];
      count = saturating_add(game, count, 1);
    }
  });
  api.edit("Counter:zero", [](Game& game, CityCounterId counter, CityId city) {
    if (game.rules().counters[counter].kind == CityCounterKind::user) {
      game.world.details(city).counters[counter] = 0;
    }
  });
}

void after_building_change(ApiCall& call, CityId city) {
  call.cost += cost_of_city_edit;
  refresh_city(call.game, city);
  publish_city(call.game, call.game.city(city).tile);
}

bool remove_building(ApiCall& call, CityId city, BuildingId building) {
  const bool is_there = call.game.city(city).buildings.contains(building);
  if (is_there) {
    call.game.world.set_building(city, building, false);
    after_building_change(call, city);
  }
  return is_there;
}

bool create_building(ApiCall& call, CityId city, BuildingId id) {
  Game& game = call.game;
  const Building& building = game.rules().buildings[id];
  if (!building.is_wonder() && building.genus != BuildingGenus::improvement) {
    throw ApiError("{} is not a building that stands in a city", building.name);
  }
  if (game.city(city).buildings.contains(id)) {
    return false;
  }
  for (const CityId other : game.world.cities()) {
    if (building.genus == BuildingGenus::great_wonder) {
      remove_building(call, other, id);
    }
  }
  add_building(game, city, id);
  after_building_change(call, city);
  return true;
}

void add_building_edits(ApiFunctions& api) {
  api.edit("edit.create_building", create_building);
  api.edit("edit.remove_building", remove_building);
  api.edit("edit.city_building_construct", create_building);
  api.edit("edit.city_building_unmake", remove_building);
  api.edit("edit.city_building_destroy", [](ApiCall& call, CityId city, BuildingId building,
                                            std::string_view reason, UnitId destroyer) {
    const bool was_there = remove_building(call, city, building);
    if (was_there) {
      signal(call.game, ScriptSignal::building_lost, city, building, reason, destroyer);
    }
    return was_there;
  });
  api.edit("edit.city_building_built_turn_set", [](const Game&) -> bool {
    throw ApiError("a game here does not keep the turn in which a building was built");
  });
}

bool create_city(ApiCall& call, PlayerId owner, TileId tile, const std::string& name) {
  Game& game = call.game;
  if (!can_receive(game, owner) || site_obstacle(game, tile) || has_stranger(game, owner, tile)) {
    return false;
  }
  if (!call.must_wait()) {
    call.cost = cost_of_city_edit;
    found_city(game, owner, tile, game::check_name(name) || find_city(game, name) ? "" : name);
  }
  return true;
}

void resize(ApiCall& call, CityId city, int size, const std::optional<std::string>& reason) {
  if (size < 1) {
    throw ApiError("the size must be above 0");
  }
  const int before = call.game.city(city).size;
  if (size != before && !call.must_wait()) {
    call.cost = cost_of_city_edit;
    resize_city(call.game, city, size);
    signal(call.game, ScriptSignal::city_size_change, city, call.game.city(city).size - before,
           reason);
  }
}

}  // namespace

void add_city_functions(ApiFunctions& api) {
  add_city_queries(api);
  add_counter_functions(api);
  add_building_edits(api);
  api.edit("edit.create_city", create_city);
  api.edit("edit.resize_city", resize);
  api.edit("edit.add_city_history", [](Game& game, CityId city, int amount) {
    int& history = game.world.details(city).history;
    history = saturating_add(game, history, amount);
  });
  api.edit("edit.remove_city", [](ApiCall& call, CityId city) {
    if (!call.must_wait()) {
      remove_city(call.game, city);
    }
  });
  api.edit("edit.transfer_city", [](ApiCall& call, CityId city, PlayerId to) {
    if (to != call.game.city(city).owner && can_receive(call.game, to) && !call.must_wait()) {
      call.cost = cost_of_city_edit;
      transfer_city(call.game, city, to, {});
    }
    return true;
  });
}

}  // namespace civrules::script
