#include "game/map/placements.hpp"

#include <utility>

#include "game/map/terrain_changes.hpp"
#include "game/messages/tell.hpp"
#include "mechanics/map/placing.hpp"
#include "mechanics/map/tile_changes.hpp"

namespace civrules::game {

void add_infrastructure_points(Game& game, PlayerId player, int amount) {
  int& points = game.data(player).infrastructure_points;
  points = saturating_add(game, points, amount);
}

void start_placing(Game& game, PlayerId player, ExtraId extra, TileId tile) {
  add_infrastructure_points(game, player, -game.rules().extras[extra].infrastructure_cost);
  game.state.placements.push_back({tile, extra, placing_turns(game, extra, tile)});
}

void advance_placements(Game& game) {
  for (const auto& [tile, extra, turns_left] : std::exchange(game.state.placements, {})) {
    const PlayerId owner = placer_of(game, tile);
    if (owner && turns_left > 1) {
      game.state.placements.push_back({tile, extra, turns_left - 1});
    } else if (owner && is_native_to_tile(game, extra, tile)) {
      add_extra(game, tile, extra, owner);
      tell(game, owner, tile, news::extra_placed, game.rules().extras[extra]);
    }
  }
}

}  // namespace civrules::game
