#include "game/city/conquest.hpp"

#include <algorithm>
#include <utility>

#include "engine/derived_facts.hpp"
#include "engine/map/native_tiles.hpp"
#include "game/city/buildings.hpp"
#include "game/city/civil_war.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/city/trade.hpp"
#include "game/city/workers.hpp"
#include "game/map/borders.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/city/buildable.hpp"

namespace civrules::game {
namespace {

constexpr int barbarian_raze_bonus = 30;

/// Gives the unit to the city's new owner if it can have it. Otherwise the unit is lost, unless its
/// loss would end its owner's game.
void hand_over_or_lose(Game& game, UnitId id, CityId city) {
  const Unit& unit = game.unit(id);
  const City& prize = game.city(city);
  const bool is_duplicate = has_unique(game, prize.owner, unit.type);
  if (is_duplicate && game.world.type_of(id).flags.contains(UnitFlag::game_loss)) {
    game.world.set_home(id, unit.home == city ? CityId() : unit.home);
  } else if (is_duplicate ||
             (!game.tile(unit.tile).city && !can_exist_at(game.world, unit.type, prize.tile))) {
    lose_unit(game, id, UnitLossReason::city_lost);
  } else {
    hand_over_unit(game, id, prize.owner, unit.home ? city : CityId());
  }
}

void hand_over_units(Game& game, CityId city, PlayerId loser, int range) {
  const PlayerId winner = game.city(city).owner;
  const TileId centre = game.city(city).tile;
  const auto is_losers = [&](UnitId id) {
    return game.world.has(id) && game.unit(id).owner == loser;
  };
  for (const UnitId id : copy_of(game.tile(centre).units)) {
    if (is_losers(id)) {
      hand_over_or_lose(game, id, city);
    }
  }
  for (const UnitId id : copy_of(game.city(city).supported)) {
    if (!is_losers(id)) {
      continue;
    }
    const TileId tile = game.unit(id).tile;
    if (const CityId shelter = game.tile(tile).city; shelter && game.city(shelter).owner == loser) {
      game.world.set_home(id, shelter);
    } else if (game.grid().step_distance(tile, centre) <= range) {
      hand_over_or_lose(game, id, city);
      if (game.world.has(id)) {
        separate_from_strangers(game, id);
      }
    } else {
      lose_unit(game, id, UnitLossReason::city_lost);
    }
  }
  expel_strangers(game, centre, winner);
}

void raze(Game& game, CityId city) {
  const BarbarianKind kind = game.player(game.city(city).owner).barbarian;
  const bool savage = kind == BarbarianKind::land || kind == BarbarianKind::land_and_sea;
  const int chance = game.settings()[Setting::razechance] + (savage ? barbarian_raze_bonus : 0);
  for (const BuildingId building : improvements_of(game, city)) {
    if (game.state.random.cities.chance(chance)) {
      lose_building(game, city, building, BuildingLossReason::razed);
    }
  }
  set_shields(game, city, 0);
}

/// Sets the city's owner and recounts its foreigners, some of whom convert to the new owner.
void change_owner(Game& game, CityId city, PlayerId to) {
  const PlayerId loser = game.city(city).owner;
  const int natives = game.city(city).citizens_of(loser);
  std::vector<CitizensOfNationality> groups =
      std::exchange(game.world.details(city).foreigners, {});
  groups.push_back({loser, natives});
  game.events.deferred.give_up(loser, city, {});
  game.world.set_owner(city, to);
  const int pct = game.rules().citizens.conquest_convert_pct;
  for (const auto& [nationality, count] : groups) {
    add_foreigners(game, city, nationality,
                   count - (pct == 0 ? 0 : std::max(1, count * pct / 100)));
  }

  CityDetails& details = game.world.details(city);
  details.status.insert(CityStatus::transferred);
  for (const CityCounterId counter : game.rules().counters.ids()) {
    if (game.rules().counters[counter].kind == CityCounterKind::owned) {
      details.counters[counter] = 0;
    }
  }
  game.data(to).has_started = true;
  game.data(city).worklist.clear();
}

/// The gold that the conqueror takes. Where a script listens, it is the script's to move.
int take_loot(Game& game, UnitId conqueror, CityId city) {
  const PlayerId winner = game.unit(conqueror).owner;
  const PlayerId loser = game.city(city).owner;
  if (game.scripts.hears(ScriptSignal::city_loot)) {
    const int before = game.player(winner).gold;
    signal(game, ScriptSignal::city_loot, city, conqueror);
    return std::max(0, game.player(winner).gold - before);
  }
  const std::int64_t gold = std::max(0, game.player(loser).gold);
  const int loot = as_amount(game, std::min(gold, game.state.random.combat.below(gold / 20 + 1) +
                                                      gold * game.city(city).size / 200));
  add_gold(game, loser, -loot);
  add_gold(game, winner, loot);
  return loot;
}

void plunder(Game& game, UnitId conqueror, CityId city) {
  const PlayerId winner = game.unit(conqueror).owner;
  const PlayerId loser = game.city(city).owner;
  const int loot = take_loot(game, conqueror, city);
  const TileId centre = game.city(city).tile;
  tell(game, winner, centre, news::city_taken, city, loot);
  tell(game, loser, centre, news::city_lost, winner, city, loot);
  if (game.state.random.combat.chance(game.effect(EffectType::conquest_tech_pct, conqueror))) {
    steal_tech(game, winner, loser);
  }
}

}  // namespace

void transfer_city(Game& game, CityId city, PlayerId to, CityTransferOptions options) {
  const PlayerId loser = game.city(city).owner;
  const TileId centre = game.city(city).tile;
  const bool was_primary_capital = capital_of(game.world, loser) == city;
  const std::vector<BuildingId> saved = wonders_to_rebuild(game, city);
  lose_small_wonders(game, city);
  release_borders(game, centre);
  change_owner(game, city, to);
  clear_capital_rank(game, city);
  refresh_sight(game, city);
  reveal_around(game, to, centre, game.city(city).radius_sq);
  set_extras_owner(game, centre, to);
  if (options.raze) {
    raze(game, city);
  }
  if (game.player(to).cities.size() == 1) {
    give_initial_buildings(game, city);
  }
  review_routes(game, city);
  if (const BuildItem item = game.data(city).production; !item || !can_build(game, city, item)) {
    replace_production(game, city);
  }
  sell_obsolete_buildings(game, city);
  grant_centre_extras(game, city);
  rebuild_small_wonders(game, loser, saved);
  if (was_primary_capital) {
    rank_capitals(game, loser);
  }
  claim_borders(game, centre);
  hand_over_units(game, city, loser, options.unit_range);
  arrange_workers(game, city);
  publish_city(game, centre);
  meet_neighbours(game, to, centre);
  if (options.reason) {
    signal(game, ScriptSignal::city_transferred, city, loser, to, *options.reason);
  }
}

void announce_capture(Game& game, CityId city, PlayerId loser, UnitId unit, EventReason reason) {
  Context context = game.world.context(city);
  context.other_player = loser;
  context.reason = reason;
  game.data(context.player).relation_records[loser].conquest_turn = game.turn();
  Context taken = context;
  if (game.world.has(unit)) {
    taken.unit = unit;
    taken.unit_type = game.unit(unit).type;
  }
  game.fire(Event::city_taken, taken);
  std::swap(context.player, context.other_player);
  game.fire(Event::city_lost, context);
}

void conquer_city(Game& game, UnitId conqueror, CityId city) {
  const PlayerId winner = game.unit(conqueror).owner;
  const PlayerId loser = game.city(city).owner;
  const bool splits = lose_capital(game, city);
  game.data(winner).relation_records[loser].conquest_turn = game.turn();
  if (game.city(city).size == 1) {
    destroy_city(game, city, winner);
  } else {
    plunder(game, conqueror, city);
    transfer_city(game, city, winner, {.raze = true});
    shrink_city(game, city, 1, CitySizeReason::conquest);
    announce_capture(game, city, loser, conqueror, EventReason::conquest);
  }
  if (splits) {
    start_civil_war(game, loser);
  }
  if (game.world.has(city)) {
    signal(game, ScriptSignal::city_transferred, city, loser, winner, CityTransferReason::conquest);
    signal(game, ScriptSignal::city_lost, city, loser, winner);
  }
}

}  // namespace civrules::game
