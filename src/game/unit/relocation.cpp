#include "game/unit/relocation.hpp"

#include <algorithm>

#include "engine/map/native_tiles.hpp"
#include "game/action/attacks.hpp"
#include "game/action/perform.hpp"
#include "game/city/conquest.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/diplomacy.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/huts.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/work.hpp"
#include "mechanics/unit/hard_requirements.hpp"
#include "mechanics/unit/steps.hpp"
#include "mechanics/unit/transport.hpp"

namespace civrules::game {
namespace {

constexpr int sentry_range = 3;

void wake_sentries(Game& game, UnitId mover) {
  const Unit& unit = game.unit(mover);
  const auto is_afoot = [&](UnitId each) { return !game.unit(each).transport; };
  // A city hides its units, but shows that it has gained a garrison.
  const bool is_alone_in_city =
      game.tile(unit.tile).city && std::ranges::count_if(game.tile(unit.tile).units, is_afoot) == 1;
  for (const TileId near : game.grid().within(unit.tile, sentry_range)) {
    if (game.tile(near).units.empty() || !has_stranger(game, unit.owner, near)) {
      continue;
    }
    for (const UnitId id : game.tile(near).units) {
      const Unit& sentry = game.unit(id);
      if (sentry.activity == Activity::sentry && !game.world.allied(sentry.owner, unit.owner) &&
          game.grid().squared_distance(unit.tile, near) <= game.data(id).sight.main_sq &&
          (is_alone_in_city || sees(game, sentry.owner, mover)) &&
          can_exist_at(game.world, sentry.type, near)) {
        abandon_task(game, id);
      }
    }
  }
}

void displace(Game& game, UnitId unit, UnitLossReason reason = UnitLossReason::stack_conflict,
              int range = 2) {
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
    lose_unit(game, unit, reason);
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

void face_toward(Game& game, UnitId unit, TileId tile) {
  for (const Direction direction : game.grid().directions()) {
    if (game.grid().step(game.unit(unit).tile, direction) == tile) {
      game.data(unit).facing = direction;
    }
  }
}

/// Moves the unit and its cargo, and updates vision and contact.
void place_unit(Game& game, UnitId unit, TileId to) {
  if (game.scripts.state) {
    face_toward(game, unit, to);
  }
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
}

void board_if_needed(Game& game, UnitId unit) {
  const TileId to = game.unit(unit).tile;
  if (!can_survive_at(game, unit, to)) {
    game.world.set_transport(unit, transport_for(game, unit, to));
  }
}

}  // namespace

void take_step(Game& game, UnitId unit, TileId to) {
  take_step(game, unit, to,
            game.rules().action_rules.boarding_is_an_action ? check_step(game, unit, to).attempt
                                                            : ActionAttempt());
}

void take_step(Game& game, UnitId unit, TileId to, const ActionAttempt& step) {
  if (step.action) {
    perform(game, unit, step);
  } else {
    relocate(game, unit, to, step_cost(game, unit, game.unit(unit).tile, to));
  }
}

void put_unit(Game& game, UnitId unit, TileId to) {
  const TileId from = game.unit(unit).tile;
  place_unit(game, unit, to);
  board_if_needed(game, unit);
  signal(game, ScriptSignal::unit_moved, unit, from, to);
}

void relocate(Game& game, UnitId unit, TileId to, int cost, const ArrivalRules& arrival,
              UnitId transport) {
  const PlayerId owner = game.unit(unit).owner;
  const TileId from = game.unit(unit).tile;
  spend_moves(game, unit, cost);
  place_unit(game, unit, to);
  if (transport) {
    game.world.set_transport(unit, transport);
  } else if (arrival.boards) {
    board_if_needed(game, unit);
  }
  if (arrival.bases == ArrivalRules::Bases::take_from_enemies) {
    capture_bases(game, unit);
  } else if (arrival.bases == ArrivalRules::Bases::take && !game.tile(to).city &&
             has_base_for(game, game.unit(unit).type, to)) {
    set_extras_owner(game, to, owner);
  }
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
  signal_between_steps(game, ScriptSignal::unit_moved, unit, from, to);
  if (game.world.has(unit)) {
    run_auto_attacks_on(game, unit);
  }
  if (game.world.has(unit)) {
    enter_huts(game, unit, arrival.huts);
  }
}

void clear_stranded(Game& game, TileId tile) {
  if (is_script_mid_step(game)) {
    game.scripts.progress.tiles_to_clear.push_back(tile);
    return;
  }
  for (const UnitId id : copy_of(game.tile(tile).units)) {
    if (game.world.has(id) && game.unit(id).tile == tile && !game.unit(id).transport &&
        !can_exist_at(game.world, game.unit(id).type, tile)) {
      if (const UnitId transport = transport_for(game, id, tile)) {
        game.world.set_transport(id, transport);
      } else {
        displace(game, id, UnitLossReason::non_native_terrain, 1);
      }
    }
  }
}

void evacuate_ruins(Game& game, TileId tile) {
  const UninterruptedStep evacuation(game);
  const ActionRules& rules = game.rules().action_rules;
  if (!rules.moves_are_actions) {
    clear_stranded(game, tile);
    return;
  }
  for (const UnitId id : copy_of(game.tile(tile).units)) {
    if (!game.world.has(id) || game.unit(id).tile != tile || game.unit(id).transport ||
        can_exist_at(game.world, game.unit(id).type, tile)) {
      continue;
    }
    const auto leaves_for = [&](TileId to) {
      return perform_first_legal(game, id, rules.city_escapes, {to, transport_for(game, id, to)});
    };
    if (std::ranges::none_of(game.grid().neighbours(tile), leaves_for)) {
      tell_owner(game, news::unit_stranded, id);
      lose_unit(game, id, UnitLossReason::city_lost);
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
