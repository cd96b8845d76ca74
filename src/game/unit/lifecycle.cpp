#include "game/unit/lifecycle.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/map/native_tiles.hpp"
#include "game/city/trade.hpp"
#include "game/city/workers.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/diplomacy.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/relocation.hpp"
#include "game/unit/work.hpp"
#include "mechanics/unit/actions.hpp"
#include "mechanics/unit/transport.hpp"
#include "mechanics/unit/veteran_level.hpp"
#include "messages/phrases.hpp"

namespace civrules::game {
namespace {

bool is_rescued_first(const Game& game, UnitId unit) {
  return game.world.type_of(unit).flags.intersects({UnitFlag::evacuate_first, UnitFlag::game_loss});
}

/// The owner's nearest city that a ship of that class could put in at.
CityId nearest_port(const Game& game, UnitId unit, UnitClassId ship) {
  std::vector<CityId> ports = game.player(game.unit(unit).owner).cities;
  std::erase_if(ports, [&](CityId city) {
    return !is_near_native(game.world, ship, game.city(city).tile) ||
           !can_exist_at(game.world, game.unit(unit).type, game.city(city).tile);
  });
  const auto nearest = std::ranges::min_element(ports, {}, [&](CityId city) {
    return game.grid().step_distance(game.unit(unit).tile, game.city(city).tile);
  });
  return nearest == ports.end() ? CityId() : *nearest;
}

/// A unit whose transport is being removed.
struct StrandedCargo {
  UnitId unit;
  bool could_leave = true;
};

bool rescue(Game& game, StrandedCargo cargo, UnitClassId ship) {
  const UnitId unit = cargo.unit;
  const TileId tile = game.unit(unit).tile;
  if (cargo.could_leave && can_exist_at(game.world, game.unit(unit).type, tile)) {
    return true;
  }
  if (const UnitId other = cargo.could_leave ? transport_for(game, unit, tile) : UnitId()) {
    game.world.set_transport(unit, other);
    return true;
  }
  if (game.world.type_of(unit).flags.contains(UnitFlag::evacuate_first)) {
    if (const CityId port = nearest_port(game, unit, ship)) {
      put_unit(game, unit, game.city(port).tile);
      return true;
    }
  }
  return false;
}

/// Before 3.2, scripts are told that a unit lost for its upkeep was disbanded.
UnitLossReason as_reported(const Game& game, UnitLossReason reason) {
  return reason == UnitLossReason::upkeep &&
                 !dialects::mainline(Dialect::v3_2).contains(game.rules().dialect)
             ? UnitLossReason::disbanded
             : reason;
}

/// Sends `unit_lost`, unless scripts are hearing of this unit's loss already.
void signal_loss(Game& game, UnitId unit, UnitLossReason reason) {
  if (game.scripts.hears(ScriptSignal::unit_lost) && !is_dying(game, unit)) {
    game.scripts.progress.dying_units.push_back(unit);
    signal(game, ScriptSignal::unit_lost, unit, game.unit(unit).owner, as_reported(game, reason));
    game.scripts.progress.dying_units.pop_back();
  }
}

void erase_unit(Game& game, UnitId unit, UnitLossReason reason, PlayerId killer) {
  signal_loss(game, unit, reason);
  const UnitTypeId type_id = game.unit(unit).type;
  const UnitType& type = game.rules().unit_types[type_id];
  if (type.flags.contains(UnitFlag::game_loss)) {
    game.data(game.unit(unit).owner).pending_elimination = true;
    game.data(game.unit(unit).owner).defeated_by = killer;
  }
  std::vector<StrandedCargo> stranded;
  for (const bool first : {true, false}) {
    for (const UnitId carried : game.unit(unit).cargo) {
      if (is_rescued_first(game, carried) == first) {
        stranded.push_back({carried, can_leave_transport(game, carried)});
      }
    }
  }
  VisionSource sight = game.data(unit).sight;
  game.world.remove_unit(unit);
  game.state.units[unit].reset();
  change_sight(game, sight, {}, false);

  for (const StrandedCargo& cargo : stranded) {
    if (!rescue(game, cargo, type.unit_class)) {
      tell_owner(game, news::unit_lost_with_transport, cargo.unit, type_id);
      lose_unit(game, cargo.unit, UnitLossReason::transport_lost, killer);
    }
  }
}

/// Rules tell apart fewer ways to die than scripts do.
EventReason reason_for_rules(UnitLossReason reason) {
  using enum UnitLossReason;
  switch (reason) {
    case barbarians: return EventReason::barbarians;
    case city_lost: return EventReason::city_lost;
    case executed:
    case eliminated:
    case caught: return EventReason::caught;
    case shot_down: return EventReason::shot_down;
    case nuke: return EventReason::nuke;
    case hit_points: return EventReason::worn_out;
    case fuel: return EventReason::fuel;
    case non_native_terrain:
    case stack_conflict: return EventReason::stranded;
    case transport_lost: return EventReason::transport_lost;
    case starved:
    case sold:
    case upkeep: return EventReason::upkeep;
    case armistice: return EventReason::armistice;
    default: return EventReason::killed;
  }
}

}  // namespace

Statement unit_limit_phrase() {
  return statement(phrase::unit_limit, max_units);
}

bool has_room_for_unit(const Game& game) {
  const bool has_room = game.world.unit_count() < max_units;
  if (!has_room) {
    report_limit(game, unit_limit_phrase().text);
  }
  return has_room;
}

bool has_room_for_free_unit(const Game& game, PlayerId owner) {
  const bool has_room = game.player(owner).units.size() < max_units_by_rules;
  if (!has_room) {
    report_limit(game, fmt::format("rules give no unit to a player that has the limit of {} units",
                                   max_units_by_rules));
  }
  return has_room && has_room_for_unit(game);
}

UnitId register_unit(Game& game, PlayerId owner, UnitTypeId type, TileId tile, UnitId id) {
  id = game.world.add_unit(owner, type, tile, id);
  game.state.units.grow_to(id) =
      UnitData{.nationality = owner, .fuel = game.rules().unit_types[type].fuel};
  game.data(owner).has_started = true;
  return id;
}

bool can_place(const Game& game, PlayerId owner, UnitTypeId type, TileId tile) {
  return is_friendly(game, owner, tile) &&
         (can_exist_at(game.world, type, tile) || transport_for(game, owner, type, tile));
}

UnitId create_unit(Game& game, PlayerId owner, UnitTypeId type, TileId tile, CityId home,
                   int veteran) {
  const UnitId unit = register_unit(game, owner, type, tile);
  set_veteran(game, unit, veteran);
  game.world.details(unit).moves = move_rate(game, unit);
  rehome(game, unit, home);
  if (!can_exist_at(game.world, type, tile)) {
    game.world.set_transport(unit, transport_for(game, unit, tile));
  }
  refresh_sight(game, unit);
  review_worker(game, tile);
  meet_neighbours(game, owner, tile);
  return unit;
}

void rehome(Game& game, UnitId unit, CityId home) {
  const bool homeless = game.world.type_of(unit).flags.contains(UnitFlag::no_home);
  game.world.set_home(unit, homeless ? CityId() : home);
  const bool trades = game.tables().unit_types[game.unit(unit).type].may_do.intersects(
      {Action::establish_trade_route, Action::enter_marketplace});
  if (trades && !game.rules().trade.goods_chosen_on_arrival) {
    game.data(unit).goods = pick_goods(game, unit);
  }
}

void remove_unit(Game& game, UnitId unit, UnitLossReason reason) {
  erase_unit(game, unit, reason, {});
}

void count_loss(Game& game, UnitId unit, PlayerId taker) {
  const PlayerId owner = game.unit(unit).owner;
  ++game.data(owner).units_lost;
  if (taker && taker != owner) {
    ++game.data(taker).units_killed;
  }
}

void lose_unit(Game& game, UnitId unit, UnitLossReason reason, PlayerId killer) {
  const Unit& facts = game.unit(unit);
  count_loss(game, unit, killer);
  game.fire(Event::unit_lost, {.player = facts.owner,
                               .other_player = killer,
                               .tile = facts.tile,
                               .unit_type = facts.type,
                               .reason = reason_for_rules(reason)});
  erase_unit(game, unit, reason, killer);
}

bool is_dying(const Game& game, UnitId unit) {
  return std::ranges::count(game.scripts.progress.dying_units, unit) > 0;
}

void kill_unit_between_steps(Game& game, UnitId unit, UnitLossReason reason, PlayerId killer) {
  game.scripts.progress.dying_units.push_back(unit);
  signal_between_steps(game, ScriptSignal::unit_lost, unit, game.unit(unit).owner,
                       as_reported(game, reason));
  if (game.world.has(unit) && reason > UnitLossReason::player_died) {
    lose_unit(game, unit, reason, killer);
  } else if (game.world.has(unit)) {
    remove_unit(game, unit, reason);
  }
  game.scripts.progress.dying_units.pop_back();
}

void hand_over_unit(Game& game, UnitId unit, PlayerId to, CityId home) {
  const PlayerId from = game.unit(unit).owner;
  if (game.world.type_of(unit).flags.contains(UnitFlag::game_loss)) {
    game.data(from).pending_elimination = true;
  }
  game.events.deferred.give_up(from, {}, unit);
  game.world.set_owner(unit, to);
  game.data(to).has_started = true;
  rehome(game, unit, home);
  abandon_task(game, unit);
  cancel_order(game, unit);
  refresh_sight(game, unit);
  for (const UnitId carried : game.unit(unit).cargo) {
    if (!game.world.allied(to, game.unit(carried).owner) || game.unit(carried).owner == from) {
      hand_over_unit(game, carried, to, game.unit(carried).home ? home : CityId());
    }
  }
  review_worker(game, game.unit(unit).tile);
}

void set_veteran(Game& game, UnitId unit, int level) {
  const int top = static_cast<int>(game.world.type_of(unit).veteran_levels.size()) - 1;
  game.world.details(unit).veteran = std::clamp(level, 0, top);
}

void promote(Game& game, UnitId unit) {
  const int before = game.unit(unit).veteran;
  if (may_be_promoted(game, unit)) {
    set_veteran(game, unit, before + 1);
  }
  if (game.unit(unit).veteran != before) {
    tell_owner(game, news::unit_promoted, unit, veteran_level(game, unit).name);
  }
}

void maybe_promote(Game& game, UnitId unit, int pct) {
  const int chance = veteran_level(game, unit).raise_chance *
                     (pct + game.effect(EffectType::veteran_combat, unit)) / 100;
  if (game.state.random.combat.chance(chance)) {
    promote(game, unit);
  }
}

void spend_moves(Game& game, UnitId unit, int fragments) {
  int& moves = game.world.details(unit).moves;
  moves = std::max(0, moves - fragments);
}

}  // namespace civrules::game
