#include "game/map/random_extras.hpp"

#include <vector>

#include "engine/conditions/evaluate.hpp"
#include "game/map/terrain_changes.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/map/tile_changes.hpp"

namespace civrules::game {

bool add_random_extra(Game& game, TileId tile, ExtraCause cause) {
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
    if (add_random_extra(game, game.state.random.nature.pick(tiles), cause)) {
      return true;
    }
  }
  return false;
}

void update_spontaneous_extras(Game& game) {
  const auto happens = [&](TileId tile, int chance, const Condition& reqs) {
    return game.state.random.nature.below(10000) < chance &&
           holds(game.world, reqs, {.other_player = game.tile(tile).owner, .tile = tile});
  };
  for (const ExtraId id : game.tables().removed_by[ExtraRemovalCause::disappear]) {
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
