#include "game/map/terrain_changes.hpp"

#include <algorithm>
#include <tuple>

#include "engine/conditions/evaluate.hpp"
#include "game/city/buildings.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/messages/tell.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/map/tile_changes.hpp"

namespace civrules::game {
namespace {

void after_change(Game& game, TileId tile) {
  refresh_bases(game, tile);
  review_worker(game, tile);
  clear_stranded(game, tile);
}

/// Fresh water that comes to touch other water becomes the shallowest sea.
TerrainId flooded(const Game& game, TileId tile, TerrainId terrain) {
  const auto is_sea = [](const Terrain& each) {
    return each.is_water() && !each.flags.contains(TerrainFlag::fresh_water);
  };
  const DefinitionCatalog<Terrain>& terrains = game.rules().terrains;
  if (!terrains[terrain].flags.contains(TerrainFlag::fresh_water) ||
      std::ranges::none_of(game.grid().neighbours(tile),
                           [&](TileId near) { return is_sea(game.world.terrain(near)); })) {
    return terrain;
  }
  return std::ranges::min(copy_of(terrains.ids()), {}, [&](TerrainId id) {
    return std::tuple(!is_sea(terrains[id]),
                      terrains[id].flags.contains(TerrainFlag::not_generated),
                      terrains[id].properties[TerrainProperty::ocean_depth]);
  });
}

/// Freeciv sells a building for its terrain, but not for the work that the terrain allows.
bool names_terrain(const Requirement& test) {
  return info_of(test.kind).test.of_definition<TerrainId>() != nullptr &&
         test.kind != RequirementKind::terrain_alter;
}

void sell_landlocked_buildings(Game& game, CityId city) {
  const auto fails = [&](const ConditionLiteral& each) {
    return names_terrain(each.requirement()) &&
           holds(game.world, *each.atom, game.world.context(city)) != each.present;
  };
  for (const BuildingId building : improvements_of(game, city)) {
    if (std::ranges::any_of(literals(game.rules().buildings[building].reqs), fails)) {
      sell_building(game, city, building, BuildingLossReason::landlocked);
      tell_owner(game, news::building_sold_for_terrain, city, building);
    }
  }
}

}  // namespace

void add_extra(Game& game, TileId tile, ExtraId extra, PlayerId builder) {
  for (const ExtraId rival :
       (game.world.ground(tile).extras & game.rules().extras[extra].conflicts)) {
    game.world.set_extra(tile, rival, false);
  }
  game.world.set_extra(tile, extra, true);
  if (builder && game.rules().extras[extra].base && !game.tile(tile).city) {
    game.world.details(tile).extras_owner = builder;
  }
  after_change(game, tile);
}

void remove_extra(Game& game, TileId tile, ExtraId extra) {
  game.world.set_extra(tile, extra, false);
  after_change(game, tile);
}

void change_terrain(Game& game, TileId tile, TerrainId terrain) {
  const bool was_water = game.world.terrain(tile).is_water();
  game.world.set_terrain(tile, flooded(game, tile, terrain));
  for (const ExtraId extra : copy_of(game.world.ground(tile).extras)) {
    if (game.rules().extras[extra].flags.contains(ExtraFlag::terr_change_removes)) {
      game.world.set_extra(tile, extra, false);
    }
  }
  remove_unsuited_extras(game, tile);
  if (const CityId city = game.tile(tile).city) {
    grant_centre_extras(game, city);
  }
  after_change(game, tile);
  for (const TileId near : game.grid().neighbours(tile)) {
    clear_stranded(game, near);
    if (game.tile(near).city && was_water && !game.world.terrain(tile).is_water()) {
      sell_landlocked_buildings(game, game.tile(near).city);
    }
  }
}

void remove_huts(Game& game, TileId tile) {
  for (const ExtraId hut : (game.world.ground(tile).extras & game.tables().huts)) {
    game.world.set_extra(tile, hut, false);
  }
}

void remove_unsuited_extras(Game& game, TileId tile) {
  for (const ExtraId extra : copy_of(game.world.ground(tile).extras)) {
    if (!is_native_to_tile(game, extra, tile)) {
      game.world.set_extra(tile, extra, false);
    }
  }
}

void grant_centre_extras(Game& game, CityId city) {
  const TileId centre = game.city(city).tile;
  for (const ExtraId extra : game.rules().extras.ids()) {
    if (!game.world.has_extra(centre, extra) && is_granted_to_centre(game, extra, centre)) {
      add_extra(game, centre, extra);
    }
  }
}

}  // namespace civrules::game
