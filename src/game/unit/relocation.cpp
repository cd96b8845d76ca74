#include "game/unit/relocation.hpp"

#include <algorithm>

#include "engine/map/native_tiles.hpp"
#include "game/action/attacks.hpp"
#include "game/city/conquest.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/diplomacy.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/work.hpp"
#include "mechanics/unit/transport.hpp"

namespace civrules::game {
namespace {

constexpr int sentry_range = 3;

void wake_sentries(Game& game, UnitId mover) {
  const Unit& unit = game.unit(mover);
  for (const TileId near : game.grid().within(unit.tile, sentry_range)) {
    if (!has_stranger(game, unit.owner, near)) {
      continue;
    }
    for (const UnitId id : game.tile(near).units) {
      const Unit& sentry = game.unit(id);
      if (sentry.activity == Activity::sentry && !game.world.allied(sentry.owner, unit.owner) &&
          sees(game, sentry.owner, mover) && can_exist_at(game.world, sentry.type, near)) {
        abandon_task(game, id);
      }
    }
  }
}

void enter_huts(Game& game, UnitId unit) {
  const TileId tile = game.unit(unit).tile;
  const HutBehavior behavior = game.world.class_of(unit).hut_behavior;
  if (behavior == HutBehavior::nothing) {
    return;
  }
  for (const ExtraId hut : (game.world.ground(tile).extras & game.tables().huts)) {
    Context context = game.world.context(unit);
    context.city = {};
    ++game.data(context.player).huts_entered;
    game.world.set_extra(tile, hut, false);
    if (behavior == HutBehavior::frighten) {
      tell_owner(game, news::hut_scattered, unit);
    }
    game.fire(behavior == HutBehavior::frighten ? Event::hut_frighten : Event::hut, context);
  }
}

void displace(Game& game, UnitId unit, int range = 2) {
  const TileId from = game.unit(unit).tile;
  std::vector<UnitId> party = all_cargo(game, unit);
  party.push_back(unit);
  std::vector<TileId> havens;
  for (const TileId tile : game.grid().within(from, range)) {
    const auto is_welcome = [&](UnitId each) {
      return is_friendly(game, game.unit(each).owner, tile);
    };
    if (tile != from && can_survive_at(game, unit, tile) &&
        std::ranges::all_of(party, is_welcome)) {
      havens.push_back(tile);
    }
  }
  if (havens.empty()) {
    tell_owner(game, news::unit_stranded, unit);
    lose_unit(game, unit);
    return;
  }
  cancel_order(game, unit);
  put_unit(game, unit, game.state.random.units.pick(havens));
  tell_owner(game, news::unit_displaced, unit);
}

/// Displaces the cargo of which `is_unwelcome` holds.
void unload_if(Game& game, UnitId unit, auto&& is_unwelcome) {
  for (const UnitId carried : all_cargo(game, unit)) {
    if (game.world.has(carried) && is_unwelcome(game.unit(carried))) {
      displace(game, carried);
    }
  }
}

}  // namespace

void take_step(Game& game, UnitId unit, TileId to) {
  relocate(game, unit, to, step_cost(game, unit, game.unit(unit).tile, to));
}

void put_unit(Game& game, UnitId unit, TileId to) {
  game.world.set_transport(unit, {});
  game.world.move_unit(unit, to);
  game.world.details(unit).moved = true;
  abandon_task(game, unit);
  refresh_sight(game, unit);
  for (const UnitId carried : all_cargo(game, unit)) {
    if (game.unit(carried).activity != Activity::sentry) {
      abandon_task(game, carried);
    }
    refresh_sight(game, carried);
  }
  review_worker(game, to);
  meet_neighbours(game, game.unit(unit).owner, to);
  if (!can_survive_at(game, unit, to)) {
    game.world.set_transport(unit, transport_for(game, unit, to));
  }
}

void relocate(Game& game, UnitId unit, TileId to, int cost) {
  const PlayerId owner = game.unit(unit).owner;
  spend_moves(game, unit, cost);
  put_unit(game, unit, to);
  capture_bases(game, unit);
  if (const CityId city = game.tile(to).city;
      city && !game.world.allied(owner, game.city(city).owner)) {
    conquer_city(game, unit, city);
  }
  if (!game.world.has(unit)) {
    return;
  }
  unload_if(game, unit,
            [&](const Unit& cargo) { return !is_friendly(game, cargo.owner, cargo.tile); });
  wake_sentries(game, unit);
  game.fire(Event::unit_moved, game.world.context(unit));
  run_auto_attacks_on(game, unit);
  if (game.world.has(unit) && !game.unit(unit).transport) {
    enter_huts(game, unit);
  }
}

void clear_stranded(Game& game, TileId tile) {
  for (const UnitId id : copy_of(game.tile(tile).units)) {
    if (game.world.has(id) && game.unit(id).tile == tile && !game.unit(id).transport &&
        !can_exist_at(game.world, game.unit(id).type, tile)) {
      if (const UnitId transport = transport_for(game, id, tile)) {
        game.world.set_transport(id, transport);
      } else {
        displace(game, id, 1);
      }
    }
  }
}

void separate_from_strangers(Game& game, UnitId unit) {
  const PlayerId owner = game.unit(unit).owner;
  unload_if(game, unit, [&](const Unit& cargo) { return !game.world.allied(owner, cargo.owner); });
  if (!is_friendly(game, owner, game.unit(unit).tile)) {
    displace(game, unit);
  }
}

void expel_strangers(Game& game, TileId tile, PlayerId holder) {
  for (const UnitId id : copy_of(game.tile(tile).units)) {
    if (game.world.has(id) && game.unit(id).tile == tile &&
        !game.world.allied(holder, game.unit(id).owner)) {
      separate_from_strangers(game, id);
    }
  }
}

}  // namespace civrules::game
