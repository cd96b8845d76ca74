#include "mechanics/map/tile_changes.hpp"

#include <algorithm>

namespace civrules {
namespace {

/// The percentage of the adjacent tiles whose terrain passes the test. An unknown tile passes if
/// `unknown_passes` is set.
int share_of_neighbours(const FogObserver& observer, TileId tile, auto&& test,
                        bool unknown_passes) {
  const GameFacts& game = observer.game();
  const auto neighbours = game.grid().neighbours(tile);
  const auto count = std::ranges::count_if(neighbours, [&](TileId near) {
    const TerrainWithExtras* ground = observer.ground(near);
    return ground != nullptr ? test(game.rules().terrains[ground->terrain]) : unknown_passes;
  });
  return neighbours.empty()
             ? 0
             : static_cast<int>(100 * static_cast<std::size_t>(count) / neighbours.size());
}

bool suits_terrain(const GameFacts& game, const Extra& extra, TileId tile) {
  const bool claims_land = extra.base && extra.base->border_sq >= 0;
  return admits(game.world.terrain(tile), extra) && !(claims_land && game.tile(tile).city);
}

bool road_suits_builder(const FogObserver& observer, ExtraId id, const Context& context) {
  const GameFacts& game = observer.game();
  const RoadProperties& road = *game.rules().extras[id].road;
  const TerrainWithExtras& ground = game.world.ground(context.tile);
  if (road.flags.contains(RoadFlag::requires_bridge) &&
      ground.road_flags.contains(RoadFlag::prevents_other_roads) &&
      !game.player(context.player)
           .techs.intersects(game.tables().techs_flagged[TechFlag::bridge])) {
    return false;
  }
  const ExtraSet kin = road.integrates | ExtraSet{id};
  return observer.allows(road.first_reqs, context) ||
         std::ranges::any_of(game.grid().neighbours(context.tile), [&](TileId near) {
           const TerrainWithExtras* beside = observer.ground(near);
           return beside == nullptr || beside->extras.intersects(kin);
         });
}

}  // namespace

bool is_native_to_tile(const GameFacts& game, ExtraId extra, TileId tile) {
  const Extra& kind = game.rules().extras[extra];
  if (kind.resource) {
    return std::ranges::count(game.world.terrain(tile).resources, extra) > 0;
  }
  return suits_terrain(game, kind, tile) && may_hold(game.world, kind.reqs, {.tile = tile});
}

bool suits_builder(const FogObserver& observer, ExtraId extra, const Context& context) {
  const GameFacts& game = observer.game();
  const Extra& kind = game.rules().extras[extra];
  // If the context has no unit, requirements about the unit count as met.
  return suits_terrain(game, kind, context.tile) &&
         observer.evaluate(kind.reqs, context, FogAssumption::best) >=
             (context.unit ? Truth::yes : Truth::maybe) &&
         (!kind.road || road_suits_builder(observer, extra, context));
}

bool is_granted_to_centre(const FogObserver& observer, ExtraId extra, TileId tile) {
  const GameFacts& game = observer.game();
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

bool is_change_allowed(const FogObserver& observer, TileId tile, TerrainId terrain) {
  const GameFacts& game = observer.game();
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

}  // namespace civrules
