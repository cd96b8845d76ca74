#include "game/unit/maintenance.hpp"

#include <algorithm>

#include "engine/map/native_tiles.hpp"
#include "game/city/workers.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/path.hpp"
#include "game/unit/relocation.hpp"
#include "game/unit/work.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/unit/steps.hpp"
#include "mechanics/unit/transport.hpp"
#include "mechanics/unit/upgrade.hpp"

namespace civrules::game {
namespace {

void upgrade_for_free(Game& game, PlayerId player) {
  const int count = game.effect(EffectType::upgrade_unit, player);
  if (count <= 0) {
    return;
  }
  std::vector<UnitId> units = game.player(player).units;
  std::erase_if(units, [&](UnitId unit) { return upgrade_obstacle(game, unit).has_value(); });
  for (int done = 0; done < count && !units.empty(); ++done) {
    if (const UnitId unit = take_random(game.state.random.units, units);
        !upgrade_obstacle(game, unit)) {
      change_unit_type(game, unit, upgrade_of(game, player, game.unit(unit).type),
                       game.rules().combat.autoupgrade_veteran_loss);
    }
  }
}

/// The hit points that the unit regains in a turn in which it has not moved.
int rest_gain(const Game& game, UnitId id) {
  const Unit& unit = game.unit(id);
  const int full = game.world.type_of(id).hit_points;
  const auto share = [&](EffectType type) { return full * game.effect(type, id); };
  int gain = share(EffectType::hp_regen) / 100;
  if (!game.rules().combat.has_built_in_healing) {
    const int least = (share(EffectType::min_hp_pct) + share(EffectType::hp_regen_min)) / 100;
    // Freeciv rounds the hit points down to tens first.
    return std::max(gain, least) + full / 10 * game.effect(EffectType::hp_regen_2, id) / 10;
  }
  const int tenth = (full + 9) / 10;
  gain = game.tile(unit.tile).city ? std::max(gain, full / 3) : gain;
  gain += game.world.class_of(id).hp_loss_pct == 0 ? tenth : 0;
  return gain + (unit.activity == Activity::fortified ? tenth : 0);
}

/// Applies a turn's gain and loss of hit points. Returns false if the unit has none left.
bool heal(Game& game, UnitId id) {
  const Unit& unit = game.unit(id);
  const UnitType& type = game.world.type_of(id);
  const int before = unit.hit_points;
  int hit_points = before + game.effect(EffectType::unit_recover, id);
  const int wear_pct = game.world.class_of(id).hp_loss_pct;
  const int homeless_pct = game.settings()[Setting::killunhomed];
  if (!unit.moved && (hit_points < type.hit_points || wear_pct > 0 || homeless_pct > 0)) {
    hit_points += std::max(0, rest_gain(game, id));
  }
  if (homeless_pct > 0 && !unit.home && !type.flags.contains(UnitFlag::game_loss)) {
    hit_points -= std::max(1, type.hit_points * homeless_pct / 100);
    if (hit_points != before || game.rules().combat.homeless_always_weaken) {
      hit_points = std::min(hit_points, before - 1);
    }
  }
  if (wear_pct > 0 && !unit.transport && !game.tile(unit.tile).city &&
      !has_native_base(game.world, type.unit_class, unit.tile)) {
    hit_points -= type.hit_points * wear_pct / 100;
  }
  UnitDetails& details = game.world.details(id);
  details.hit_points = std::min(hit_points, type.hit_points);
  details.moved = false;
  if (before < type.hit_points && hit_points >= type.hit_points &&
      unit.activity == Activity::sentry) {
    abandon_task(game, id);
  }
  return hit_points > 0;
}

bool is_refuelling(const Game& game, UnitId unit) {
  return game.unit(unit).transport || refuels_at(game, unit, game.unit(unit).tile);
}

std::vector<TileId> way_to_fuel(const Game& game, UnitId unit) {
  PathRequest flight = path_request_for(game, unit);
  flight.max_turns = 0;
  PathSearch search(game, flight);
  while (const TileId tile = search.next()) {
    if (!search.is_hostile(tile) &&
        (refuels_at(game, unit, tile) || transport_for(game, unit, tile))) {
      return search.steps_to(tile);
    }
  }
  return {};
}

void seek_fuel(Game& game, UnitId unit) {
  const UninterruptedStep flight(game);
  for (const TileId step : way_to_fuel(game, unit)) {
    if (!game.world.has(unit) || game.unit(unit).moves == 0 || step_obstacle(game, unit, step)) {
      return;
    }
    cancel_order(game, unit);
    take_step(game, unit, step);
  }
  if (game.world.has(unit) && !is_refuelling(game, unit)) {
    game.world.set_transport(unit, transport_for(game, unit, game.unit(unit).tile));
  }
}

void burn_fuel(Game& game, UnitId unit) {
  if (game.data(unit).fuel <= 1 && !is_refuelling(game, unit)) {
    seek_fuel(game, unit);
  }
  if (!game.world.has(unit)) {
    return;
  }
  int& fuel = game.data(unit).fuel;
  fuel = is_refuelling(game, unit) ? game.world.type_of(unit).fuel : fuel - 1;
  if (fuel <= 0) {
    tell_owner(game, news::unit_out_of_fuel, unit);
    lose_unit(game, unit, UnitLossReason::fuel);
  }
}

}  // namespace

void change_unit_type(Game& game, UnitId unit, UnitTypeId type, int veteran_loss) {
  const UnitType& before = game.world.type_of(unit);
  const UnitType& after = game.rules().unit_types[type];
  const int old_rate = move_rate(game, unit);
  tell_owner(game, news::unit_changed_type, unit, type);
  UnitDetails& details = game.world.details(unit);
  details.type = type;
  details.turn_formed = game.turn();
  // The loss comes off a level that the new type has.
  set_veteran(game, unit, details.veteran);
  set_veteran(game, unit, details.veteran - veteran_loss);
  details.hit_points = std::max(1, details.hit_points * after.hit_points / before.hit_points);
  details.moves =
      old_rate > 0 ? as_amount(game, std::int64_t{details.moves} * move_rate(game, unit) / old_rate)
                   : move_rate(game, unit);
  int& fuel = game.data(unit).fuel;
  fuel = before.fuel > 0 ? std::min(fuel, after.fuel) : after.fuel;
  refresh_sight(game, unit);
  review_worker(game, game.unit(unit).tile);
}

void maintain_units(Game& game, PlayerId player) {
  upgrade_for_free(game, player);
  for (const UnitId unit : copy_of(game.player(player).units)) {
    if (!game.world.has(unit)) {
      continue;
    }
    if (!heal(game, unit)) {
      tell_owner(game, news::unit_worn_out, unit);
      lose_unit(game, unit, UnitLossReason::hit_points);
    } else if (game.world.type_of(unit).fuel > 0) {
      burn_fuel(game, unit);
    }
  }
}

}  // namespace civrules::game
