#include "game/city/founding.hpp"

#include <limits>
#include <utility>

#include "engine/discoveries/discovery_turn.hpp"
#include "game/city/buildings.hpp"
#include "game/city/city_names.hpp"
#include "game/city/production.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/diplomacy.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/city/work_area.hpp"

namespace civrules::game {
namespace {

/// Rehomes each of the city's units that stands in another city of its owner's. The rest are lost.
void rehome_or_lose_units(Game& game, CityId city) {
  for (const UnitId id : copy_of(game.city(city).supported)) {
    if (!game.world.has(id)) {
      continue;
    }
    const CityId shelter = game.tile(game.unit(id).tile).city;
    if (shelter && shelter != city && game.city(shelter).owner == game.unit(id).owner) {
      game.world.set_home(id, shelter);
    } else {
      lose_unit(game, id, UnitLossReason::city_lost);
    }
  }
}

}  // namespace

CityId register_city(Game& game, PlayerId owner, TileId tile, std::string name, CityId id) {
  if (name.empty()) {
    name = next_city_name(game, owner, tile);
  }
  id = game.world.add_city(owner, tile, id);
  game.state.cities.grow_to(id) =
      CityData{.specialists = SpecialistCounts(game.rules().specialists.size()),
               .turn_last_built = game.turn()};
  game.set_name(id, std::move(name));
  game.data(owner).has_started = true;
  return id;
}

void establish_city(Game& game, CityId city) {
  const PlayerId owner = game.city(city).owner;
  const TileId centre = game.city(city).tile;
  set_radius(game, city, radius_by_rules(game, city));
  refresh_sight(game, city);
  reveal_around(game, owner, centre, game.city(city).radius_sq);
  remove_unsuited_extras(game, centre);
  set_extras_owner(game, centre, owner);
  grant_centre_extras(game, city);
  claim_borders(game, centre);
  choose_production(game, city);
  set_shields(game, city, 0);
  expel_strangers(game, centre, owner);
  clear_stranded(game, centre);
  arrange_workers(game, city);
  publish_city(game, centre);
  meet_neighbours(game, owner, centre);
}

CityId found_city(Game& game, PlayerId owner, TileId tile, std::string name) {
  evict_worker(game, tile);
  const CityId city = register_city(game, owner, tile, std::move(name));
  clear_capital_rank(game, city);
  if (game.player(owner).cities.size() == 1) {
    give_initial_buildings(game, city);
  }
  inherit_from_nearest_city(game.world, city);
  establish_city(game, city);
  tell_owner(game, news::city_founded, city);
  game.fire(Event::city_built, game.world.context(city));
  signal(game, ScriptSignal::city_built, city);
  return city;
}

void remove_city(Game& game, CityId city) {
  const PlayerId owner = game.city(city).owner;
  const TileId centre = game.city(city).tile;
  const std::vector<BuildingId> saved = wonders_to_rebuild(game, city);
  for (const BuildingId building : copy_of(game.city(city).buildings)) {
    lose_building(game, city, building, BuildingLossReason::city_destroyed);
  }
  if (!game.data(owner).pending_elimination) {
    rehome_or_lose_units(game, city);
  }
  release_borders(game, centre);
  VisionSource sight = game.data(city).sight;
  game.world.remove_city(city);
  game.state.cities[city].reset();
  std::erase(game.cities_to_rearrange, city);

  publish_city(game, centre);
  change_sight(game, sight, {}, false);
  rebuild_small_wonders(game, owner, saved);
  evacuate_ruins(game, centre);
  // The city may have been part of a canal.
  for (const TileId near : game.grid().neighbours(centre)) {
    clear_stranded(game, near);
  }
}

void destroy_city(Game& game, CityId city, PlayerId destroyer) {
  const Context context{
      .player = game.city(city).owner, .other_player = destroyer, .tile = game.city(city).tile};
  tell_owner(game, news::city_gone, city);
  if (destroyer != context.player) {
    tell(game, destroyer, context.tile, news::city_destroyed, city);
  }
  game.fire(Event::city_destroyed, context);
  signal(game, ScriptSignal::city_destroyed, city, context.player, destroyer);
  remove_city(game, city);
}

CityId nearest_city(const Game& game, PlayerId player, TileId tile, CityId except) {
  CityId nearest;
  int least = std::numeric_limits<int>::max();
  for (const CityId city : game.player(player).cities) {
    const int distance = game.grid().step_distance(tile, game.city(city).tile);
    if (city != except && distance < least) {
      nearest = city;
      least = distance;
    }
  }
  return nearest;
}

}  // namespace civrules::game
