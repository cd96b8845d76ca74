#include "game/map/nature.hpp"

#include <algorithm>
#include <array>

#include "engine/conditions/evaluate.hpp"
#include "game/city/buildings.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/map/landscape.hpp"
#include "game/messages/tell.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/map/tile_changes.hpp"

namespace civrules::game {
namespace {

int share_of_map(const Game& game, int tiles_each) {
  return (game.grid().size() + tiles_each - 1) / tiles_each;
}

/// False if the city is gone.
bool inflict(Game& game, CityId city, const Disaster& disaster) {
  const auto does = [&](DisasterEffect damage) { return disaster.damage.contains(damage); };
  if (does(DisasterEffect::pollution)) {
    pollute(game, city, ExtraCause::pollution);
  }
  if (does(DisasterEffect::fallout)) {
    pollute(game, city, ExtraCause::fallout);
  }
  const bool kills = does(DisasterEffect::reduce_to_destruction) ||
                     (does(DisasterEffect::reduce_population) && game.city(city).size > 1);
  if (kills && !shrink_city(game, city, 1)) {
    return false;
  }
  if (does(DisasterEffect::destroy_building)) {
    std::vector<BuildingId> exposed = improvements_of(game, city);
    std::erase_if(exposed, [&](BuildingId id) {
      return game.rules().buildings[id].flags.contains(BuildingFlag::disaster_proof);
    });
    if (!exposed.empty()) {
      const BuildingId lost = game.state.random.nature.pick(exposed);
      game.world.set_building(city, lost, false);
      tell_owner(game, news::building_lost, city, lost);
    }
  }
  if (does(DisasterEffect::empty_food_stock)) {
    game.data(city).food_stock = 0;
  }
  if (does(DisasterEffect::empty_shield_stock)) {
    set_shields(game, city, 0);
  }
  return true;
}

bool is_wet(const Game& game, TileId tile) {
  const auto has_river = [&](TileId each) {
    return game.world.ground(each).road_flags.contains(RoadFlag::river);
  };
  return has_river(tile) || std::ranges::any_of(game.grid().neighbours(tile), [&](TileId near) {
           return has_river(near) || game.world.terrain(near).is_water();
         });
}

struct ClimateChange {
  Setting setting;
  ExtraFlag cause;
  TerrainId Terrain::*wetter;
  TerrainId Terrain::*drier;
  const NewsKind<>* news;
};

void change_climate(Game& game, const ClimateChange& change, int strength) {
  std::vector<TileId> tiles = copy_of(game.grid().tiles());
  game.state.random.nature.shuffle(tiles);
  for (auto tile = tiles.begin(); tile != tiles.end() && strength > 0; ++tile) {
    const Terrain& terrain = game.world.terrain(*tile);
    std::array results{terrain.*change.wetter, terrain.*change.drier};
    if (!is_wet(game, *tile)) {
      std::swap(results[0], results[1]);
    }
    const TerrainId result =
        results[0] && !is_change_allowed(game, *tile, results[0]) ? results[1] : results[0];
    if (result && is_change_allowed(game, *tile, result)) {
      --strength;
      if (result != game.world.ground(*tile).terrain) {
        change_terrain(game, *tile, result);
      }
    }
  }
  tell_everyone(game, *change.news);
}

int count_extras(const Game& game, ExtraFlag flag) {
  int count = 0;
  for (const TileId tile : game.grid().tiles()) {
    if (const Ground& ground = game.world.ground(tile); ground.extra_flags.contains(flag)) {
      count += static_cast<int>(std::ranges::count_if(
          ground.extras, [&](ExtraId id) { return game.rules().extras[id].flags.contains(flag); }));
    }
  }
  return count;
}

void stress_climate(Game& game, ClimateStress& stress, const ClimateChange& change) {
  if (!game.settings().is_on(change.setting)) {
    return;
  }
  stress.tolerance = stress.tolerance > 0 ? stress.tolerance : share_of_map(game, 500);
  stress.accumulated =
      std::max(0, stress.accumulated + count_extras(game, change.cause) - stress.tolerance);
  if (stress.accumulated > 0 &&
      game.state.random.nature.below(share_of_map(game, 20)) < stress.accumulated) {
    change_climate(game, change,
                   game.grid().width() / 10 + game.grid().height() / 10 + 5 * stress.accumulated);
    stress = {.tolerance = stress.tolerance + share_of_map(game, 1000)};
  }
}

}  // namespace

bool spoil_tile(Game& game, TileId tile, ExtraCause cause) {
  std::vector<ExtraId> kinds = copy_of(game.tables().caused_by[cause]);
  std::erase_if(kinds, [&](ExtraId id) { return !is_native_to_tile(game, id, tile); });
  const ExtraId extra = kinds.empty() ? ExtraId() : game.state.random.nature.pick(kinds);
  if (!extra || game.world.has_extra(tile, extra)) {
    return false;
  }
  add_extra(game, tile, extra);
  return true;
}

bool pollute(Game& game, CityId city, ExtraCause cause) {
  constexpr int attempts = 100;
  const std::vector<TileId> tiles = city_tiles(game, city);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (spoil_tile(game, game.state.random.nature.pick(tiles), cause)) {
      return true;
    }
  }
  return false;
}

void strike_disasters(Game& game) {
  const std::int64_t rate = game.settings()[Setting::disasters];
  for (const CityId city : copy_of(game.world.cities())) {
    for (const DisasterId id : game.rules().disasters.ids()) {
      const Disaster& disaster = game.rules().disasters[id];
      if (!game.world.has(city) ||
          game.state.random.nature.below(1'000'000) >= rate * disaster.frequency ||
          !may_hold(game.world, disaster.reqs, game.world.context(city))) {
        continue;
      }
      Context context = game.world.context(city);
      context.topic = EventTopic::of(RequirementKind::disaster, id);
      tell_owner(game, news::disaster, city, disaster);
      context.city = inflict(game, city, disaster) ? city : CityId();
      game.fire(Event::disaster, context);
    }
  }
}

void update_climate(Game& game) {
  stress_climate(game, game.state.warming,
                 {Setting::globalwarming, ExtraFlag::global_warming, &Terrain::warmer_wetter,
                  &Terrain::warmer_drier, &news::global_warming});
  stress_climate(game, game.state.winter,
                 {Setting::nuclearwinter, ExtraFlag::nuclear_winter, &Terrain::cooler_wetter,
                  &Terrain::cooler_drier, &news::nuclear_winter});
}

void update_spontaneous_extras(Game& game) {
  const auto happens = [&](TileId tile, int chance, const Condition& reqs) {
    return game.state.random.nature.below(10000) < chance &&
           holds(game.world, reqs, {.other_player = game.tile(tile).owner, .tile = tile});
  };
  for (const ExtraId id : game.tables().removed_by[RemovalCause::disappear]) {
    const Extra& extra = game.rules().extras[id];
    for (const TileId tile : game.grid().tiles()) {
      if (game.world.has_extra(tile, id) &&
          happens(tile, extra.disappearance_chance, extra.disappearance_reqs) &&
          !is_granted_to_centre(game, id, tile)) {
        remove_extra(game, tile, id);
      }
    }
  }
  for (const ExtraId id : game.tables().caused_by[ExtraCause::appear]) {
    const Extra& extra = game.rules().extras[id];
    for (const TileId tile : game.grid().tiles()) {
      if (happens(tile, extra.appearance_chance, extra.appearance_reqs) &&
          is_native_to_tile(game, id, tile) &&
          !game.world.ground(tile).extras.intersects(extra.conflicts | ExtraSet{id})) {
        add_extra(game, tile, id);
      }
    }
  }
}

}  // namespace civrules::game
