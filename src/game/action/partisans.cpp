#include "game/action/partisans.hpp"

#include <algorithm>
#include <utility>

#include "engine/map/native_tiles.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/work.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/unit/activities.hpp"
#include "mechanics/unit/combat.hpp"

namespace civrules::game {
namespace {

int partisan_merit(const Game& game, UnitTypeId type, TileId tile, TileId centre,
                   RandomStream& random) {
  const UnitType& partisan = game.rules().unit_types[type];
  int merit = 10 * partisan.defense * (100 + game.world.terrain(tile).defense_bonus) / 100;
  merit = 10 * (merit + merit * extras_defense_pct(game, partisan.unit_class, tile) / 100);
  merit /= game.world.regions().number(tile) == game.world.regions().number(centre) ? 1 : 2;
  return merit - random.below(merit / 3);
}

}  // namespace

int raise_partisans(Game& game, PlayerId player, TileId tile, int count, int radius_sq,
                    RandomStream& random) {
  const std::vector<UnitTypeId> types = types_with(game.rules(), UnitRole::partisan);

  int raised = 0;
  for (; raised < count && !types.empty(); ++raised) {
    std::pair<int, TileId> best{-1, {}};
    for (const TileId near : game.grid().within_squared(tile, radius_sq)) {
      if (!game.tile(near).city && game.tile(near).units.empty() &&
          can_exist_at(game.world, types.front(), near)) {
        best = std::max(best, {partisan_merit(game, types.front(), near, tile, random), near});
      }
    }
    if (!best.second || !has_room_for_free_unit(game, player)) {
      break;
    }
    const UnitId unit = create_unit(game, player, types.front(), best.second);
    if (!task_obstacle(game, unit, best.second, {Activity::fortifying})) {
      set_task(game, unit, {Activity::fortified});
    }
  }
  return raised;
}

}  // namespace civrules::game
