#include "game/map/climate.hpp"

#include <algorithm>
#include <array>

#include "game/map/terrain_changes.hpp"
#include "game/messages/tell.hpp"
#include "mechanics/map/tile_changes.hpp"

namespace civrules::game {
namespace {

int share_of_map(const Game& game, int tiles_each) {
  return (game.grid().size() + tiles_each - 1) / tiles_each;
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

constexpr ClimateChange warming{Setting::globalwarming, ExtraFlag::global_warming,
                                &Terrain::warmer_wetter, &Terrain::warmer_drier,
                                &news::global_warming};
constexpr ClimateChange winter{Setting::nuclearwinter, ExtraFlag::nuclear_winter,
                               &Terrain::cooler_wetter, &Terrain::cooler_drier,
                               &news::nuclear_winter};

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
  const auto has_any = [&](const TerrainWithExtras& ground) {
    return ground.extra_flags.contains(flag);
  };
  if (std::ranges::none_of(game.world.facts().grounds, has_any)) {
    return 0;
  }
  int count = 0;
  for (const TileId tile : game.grid().tiles()) {
    if (const TerrainWithExtras& ground = game.world.ground(tile); has_any(ground)) {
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
    // Play never gets near this bound, but a saved game may hold far more.
    const int excess = std::min(stress.accumulated, 2 * game.grid().size());
    change_climate(game, change, game.grid().width() / 10 + game.grid().height() / 10 + 5 * excess);
    stress = {.tolerance = stress.tolerance + share_of_map(game, 1000)};
  }
}

}  // namespace

void update_climate(Game& game) {
  stress_climate(game, game.state.warming, warming);
  stress_climate(game, game.state.winter, winter);
}

void force_climate_change(Game& game, bool is_warming, int tiles) {
  change_climate(game, is_warming ? warming : winter, tiles);
}

}  // namespace civrules::game
