#include "game/outcome/outcome_rows.hpp"

#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/workers.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/map/vision.hpp"
#include "game/records.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/maintenance.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/map/city_site.hpp"
#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/upgrade.hpp"

namespace civrules::game {
namespace {

TileId tile_for(const Game& game, const auto& row, const Context& context) {
  return row.x && row.y ? game.grid().tile_at({*row.x, *row.y}) : context.tile;
}

bool is_candidate(const UnitRecord& row, UnitTypeId id, const UnitType& type) {
  if (row.type) {
    return id == row.type;
  }
  return (row.type_from_role || row.type_from_flag) && has_role_and_flag_of(row, type);
}

/// Picks one of the row's unit types for which `fits` holds. Returns an empty id if there is none.
UnitTypeId pick_type(const Game& game, const UnitRecord& row, PlayerId owner, RandomStream& random,
                     auto&& fits) {
  std::vector<UnitTypeId> types = copy_of(game.rules().unit_types.ids());
  std::erase_if(types, [&](UnitTypeId id) {
    return !is_candidate(row, id, game.rules().unit_types[id]) || has_unique(game, owner, id) ||
           !fits(id) || (row.pick == UnitTypePick::newest && !can_build(game, owner, id));
  });
  if (types.empty()) {
    return {};
  }
  return row.pick == UnitTypePick::random  ? random.pick(types)
         : row.pick == UnitTypePick::first ? types.front()
                                           : types.back();
}

CityId home_for(const Game& game, const Context& context) {
  const CityId of_unit = game.world.has(context.unit) ? game.unit(context.unit).home : CityId();
  const CityId home = of_unit ? of_unit : context.city;
  return game.world.has(home) && game.city(home).owner == context.player ? home : CityId();
}

UnitId make_unit(Game& game, const UnitRecord& row, const Context& context, RandomStream& random) {
  const TileId tile = tile_for(game, row, context);
  const UnitTypeId type = pick_type(game, row, context.player, random, [&](UnitTypeId each) {
    return tile && can_place(game, context.player, each, tile);
  });
  if (!type) {
    return {};
  }
  return create_unit(game, context.player, type, tile, home_for(game, context),
                     row.veteran.value_or(0));
}

UnitId change_unit(Game& game, const UnitRecord& row, UnitId unit, RandomStream& random) {
  if (!game.world.has(unit)) {
    return {};
  }
  if (!row.type && !row.type_from_role && !row.type_from_flag) {
    return unit;
  }
  const UnitTypeId type = pick_type(game, row, game.unit(unit).owner, random, [&](UnitTypeId each) {
    return !refit_obstacle(game, unit, each);
  });
  if (!type) {
    return {};
  }
  change_unit_type(game, unit, type, 0);
  return unit;
}

CityId make_city(Game& game, const CityRecord& row, const Context& context) {
  const TileId tile = tile_for(game, row, context);
  if (!tile || site_obstacle(game, tile) || !is_friendly(game, context.player, tile)) {
    return {};
  }
  remove_huts(game, tile);
  const std::string name = row.name.value_or("");
  return found_city(game, context.player, tile, find_city(game, name) ? "" : name);
}

}  // namespace

std::vector<std::string> apply_unit_rows(Game& game, const QueuedOutcome& queued) {
  RandomStream random(queued.draw);
  std::vector<std::string> names;
  bool has_room = true;
  for (const UnitRecord& row : queued.units) {
    if (row.target != OutcomeRowTarget::self) {
      has_room = has_room && has_room_for_free_unit(game, queued.context.player);
      if (!has_room) {
        continue;
      }
    }
    const UnitId unit = row.target == OutcomeRowTarget::self
                            ? change_unit(game, row, queued.context.unit, random)
                            : make_unit(game, row, queued.context, random);
    if (unit) {
      apply_record(game, unit, row);
      names.push_back(game.name(unit));
    }
  }
  return names;
}

std::vector<std::string> apply_city_rows(Game& game, const QueuedOutcome& queued) {
  std::vector<std::string> names;
  for (CityRecord row : queued.cities) {
    const bool is_new = row.target == OutcomeRowTarget::new_one;
    const CityId city = is_new ? make_city(game, row, queued.context) : queued.context.city;
    if (!game.world.has(city)) {
      continue;
    }
    if (is_new && row.buildings) {
      // A player's first city keeps its palace.
      row.buildings = *row.buildings | game.city(city).buildings;
    }
    if (row.size) {
      resize_city(game, city, *row.size);
    }
    apply_record(game, city, row);
    refresh_city(game, city);
    publish_city(game, game.city(city).tile);
    names.push_back(game.name(city));
  }
  return names;
}

}  // namespace civrules::game
