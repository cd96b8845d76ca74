#include "game/map/landscape.hpp"

#include <algorithm>
#include <tuple>

#include "engine/evaluate.hpp"
#include "game/city/buildings.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/unit/travel.hpp"

namespace civrules::game {
namespace {

/// The share of the adjacent tiles, in percent. An unknown one counts as `unknown_passes` says.
int share_of_neighbours(const Observer& observer, TileId tile, auto&& test,
                        bool unknown_passes = false) {
  const Game& game = observer.game();
  const auto neighbours = game.grid().neighbours(tile);
  const auto count = std::ranges::count_if(neighbours, [&](TileId near) {
    const Ground* ground = observer.ground(near);
    return ground != nullptr ? test(game.rules().terrains[ground->terrain]) : unknown_passes;
  });
  return neighbours.empty()
             ? 0
             : static_cast<int>(100 * static_cast<std::size_t>(count) / neighbours.size());
}

bool suits_terrain(const Game& game, const Extra& extra, TileId tile) {
  const bool claims_land = extra.base && extra.base->border_sq >= 0;
  return admits(game.world.terrain(tile), extra) && !(claims_land && game.tile(tile).city);
}

bool road_suits_builder(const Observer& observer, ExtraId id, const Context& context) {
  const Game& game = observer.game();
  const Road& road = *game.rules().extras[id].road;
  const Ground& ground = game.world.ground(context.tile);
  if (road.flags.contains(RoadFlag::requires_bridge) &&
      ground.road_flags.contains(RoadFlag::prevents_other_roads) &&
      !game.player(context.player)
           .techs.intersects(game.tables().techs_flagged[TechFlag::bridge])) {
    return false;
  }
  const ExtraSet kin = road.integrates | ExtraSet{id};
  return observer.allows(road.first_reqs, context) ||
         std::ranges::any_of(game.grid().neighbours(context.tile), [&](TileId near) {
           const Ground* beside = observer.ground(near);
           return beside == nullptr || beside->extras.intersects(kin);
         });
}

void after_change(Game& game, TileId tile) {
  refresh_outpost(game, tile);
  review_worker(game, tile);
  clear_stranded(game, tile);
}

/// Fresh water that comes to touch other water becomes the shallowest sea.
TerrainId flooded(const Game& game, TileId tile, TerrainId terrain) {
  const auto is_sea = [](const Terrain& each) {
    return each.is_water() && !each.flags.contains(TerrainFlag::fresh_water);
  };
  const Catalog<Terrain>& terrains = game.rules().terrains;
  if (!terrains[terrain].flags.contains(TerrainFlag::fresh_water) ||
      share_of_neighbours(game, tile, is_sea) == 0) {
    return terrain;
  }
  return std::ranges::min(copy_of(terrains.ids()), {}, [&](TerrainId id) {
    return std::tuple(!is_sea(terrains[id]),
                      terrains[id].flags.contains(TerrainFlag::not_generated),
                      terrains[id].properties[TerrainProperty::ocean_depth]);
  });
}

void sell_landlocked_buildings(Game& game, CityId city) {
  using enum RequirementKind;
  static constexpr RequirementKinds of_terrain{terrain, terrain_class, terrain_flag};
  const auto fails = [&](const Literal& each) {
    return of_terrain.contains(each.requirement().kind) &&
           holds(game.world, *each.atom, game.world.context(city)) != each.present;
  };
  for (const BuildingId building : improvements_of(game, city)) {
    if (std::ranges::any_of(literals(game.rules().buildings[building].reqs), fails)) {
      sell_building(game, city, building);
      game.tell(city, "{} has sold its {}, for the land has changed.", game.name(building));
    }
  }
}

}  // namespace

bool is_native_to_tile(const Game& game, ExtraId extra, TileId tile) {
  const Extra& kind = game.rules().extras[extra];
  if (kind.resource) {
    return std::ranges::count(game.world.terrain(tile).resources, extra) > 0;
  }
  return suits_terrain(game, kind, tile) && may_hold(game.world, kind.reqs, {.tile = tile});
}

bool suits_builder(const Observer& observer, ExtraId extra, const Context& context) {
  const Game& game = observer.game();
  const Extra& kind = game.rules().extras[extra];
  // Without a unit, what is asked of one is taken as given.
  return suits_terrain(game, kind, context.tile) &&
         observer.evaluate(kind.reqs, context, Assume::best) >=
             (context.unit ? Truth::yes : Truth::maybe) &&
         (!kind.road || road_suits_builder(observer, extra, context));
}

bool is_granted_to_centre(const Observer& observer, ExtraId extra, TileId tile) {
  const Game& game = observer.game();
  const Extra& kind = game.rules().extras[extra];
  const CityId city = game.tile(tile).city;
  if (!city) {
    return false;
  }
  return kind.flags.contains(ExtraFlag::always_on_city_center) ||
         (kind.flags.contains(ExtraFlag::auto_on_city_center) && kind.buildable &&
          !game.world.ground(tile).extras.intersects(kind.conflicts) &&
          suits_builder(observer, extra,
                        {.player = game.city(city).owner,
                         .other_player = game.tile(tile).owner,
                         .tile = tile}));
}

bool is_change_allowed(const Observer& observer, TileId tile, TerrainId terrain) {
  const Game& game = observer.game();
  const Terrain& before = game.world.terrain(tile);
  const Terrain& after = game.rules().terrains[terrain];
  const LandscapeRules& rules = game.rules().landscape;
  if (after.flags.contains(TerrainFlag::no_cities) && game.tile(tile).city) {
    return false;
  }
  const auto passes = [&](auto&& has, int to_gain, int to_lose) {
    if (has(before) == has(after)) {
      return true;
    }
    const int share = share_of_neighbours(observer, tile, has, has(after));
    return has(after) ? share >= to_gain : 100 - share >= to_lose;
  };
  return passes([](const Terrain& each) { return each.is_water(); }, rules.land_channel_requirement,
                rules.ocean_reclaim_requirement) &&
         passes([](const Terrain& each) { return each.flags.contains(TerrainFlag::frozen); },
                rules.freeze_requirement, rules.thaw_requirement);
}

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
