#include "mechanics/map/placing.hpp"

#include <algorithm>

#include "mechanics/map/tile_changes.hpp"

namespace civrules {
namespace {

bool changes_the_tile(Activity activity) {
  using enum Activity;
  return !BitSet{idle, fortified, fortifying, sentry, go_to, explore, convert}.contains(activity);
}

}  // namespace

PlayerId placer_of(const GameFacts& game, TileId tile) {
  const Tile& land = game.tile(tile);
  if (game.settings().choice<BorderMode>(Setting::borders) != BorderMode::disabled) {
    return land.owner;
  }
  return land.worked_by ? game.city(land.worked_by).owner : PlayerId();
}

std::optional<Obstacle> placing_obstacle(const FogObserver& observer, PlayerId player,
                                         ExtraId extra, TileId tile) {
  const GameFacts& game = observer.game();
  const Extra& kind = game.rules().extras[extra];
  if (kind.infrastructure_cost == 0 || !kind.buildable) {
    return obstacle::not_placeable;
  }
  if (!FogObserver(game, player).sees(tile) || placer_of(game, tile) != player) {
    return obstacle::tile_not_yours_in_sight;
  }
  if (game.extra_being_placed(tile) || observer.any_unit(tile, [&](UnitId unit) {
        return changes_the_tile(game.unit(unit).activity);
      })) {
    return obstacle::tile_under_work;
  }
  const Context context{.player = player, .other_player = game.tile(tile).owner, .tile = tile};
  return unless(game.world.terrain(tile).placing_time > 0 && !game.world.has_extra(tile, extra) &&
                    suits_builder(observer, extra, context),
                obstacle::tile_unfit_for_placing);
}

int placing_turns(const GameFacts& game, ExtraId extra, TileId tile) {
  const Extra& kind = game.rules().extras[extra];
  return std::max(1, kind.build_time > 0
                         ? kind.build_time
                         : game.world.terrain(tile).placing_time * kind.build_time_factor);
}

}  // namespace civrules
