// The effects of each action, except covert actions and attacks.

#include "game/action/perform.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/derived_facts.hpp"
#include "game/action/attacks.hpp"
#include "game/action/covert.hpp"
#include "game/city/conquest.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/trade.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/players.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/maintenance.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/player/relations.hpp"
#include "mechanics/unit/bribery.hpp"
#include "mechanics/unit/hard_requirements.hpp"
#include "mechanics/unit/upgrade.hpp"

namespace civrules::game {
namespace {

int action_effect(const Game& game, EffectType type, UnitId actor, ActionId action,
                  PlayerId other = {}) {
  Context context = game.world.context(actor);
  context.other_player = other;
  context.action = action;
  return game.effect(type, context);
}

void found_with(Game& game, UnitId founder, TileId tile, const std::string& name) {
  const int wanted = game.world.type_of(founder).city_size;
  const PlayerId nationality = game.data(founder).nationality;
  const CityId city = found_city(game, game.unit(founder).owner, tile, name);
  int size = 1;
  while (size < wanted && may_reach_size(game, city, size + 1)) {
    ++size;
  }
  if (size > 1) {
    resize_city(game, city, size);
  }
  add_foreigners(game, city, nationality, size);
}

void join(Game& game, UnitId settler, CityId city) {
  const int count = game.world.type_of(settler).pop_cost;
  resize_city(game, city, game.city(city).size + count);
  add_foreigners(game, city, game.data(settler).nationality, count);
  game.fire(Event::city_grew, game.world.context(city));
}

void donate_shields(Game& game, UnitId unit, CityId city, ActionId action, bool to_wonder) {
  int pct = to_wonder ? 100 : 50;
  if (game.uses(EffectType::unit_shield_value_pct)) {
    pct = std::max(0, 100 + action_effect(game, EffectType::unit_shield_value_pct, unit, action));
  }
  const int shields = base_cost(game, game.unit(unit).type) * pct / 100;
  CityData& data = game.data(city);
  data.shield_stock += shields;
  (to_wonder ? data.shield_origin.from_caravans : data.shield_origin.from_disbanding) += shields;
  tell_owner(game, news::shields_added, unit, shields, city);
}

void open_embassy(Game& game, PlayerId guest, CityId city) {
  const PlayerId host = game.city(city).owner;
  game.world.details(guest, host).embassy = true;
  tell(game, guest, game.city(city).tile, news::embassy_established, host);
  tell(game, host, game.city(city).tile, news::foreign_embassy_opened, guest, city);
}

void investigate(Game& game, PlayerId spy, CityId id) {
  const City& city = game.city(id);
  const CityData& data = game.data(id);
  std::vector<UnitTypeId> garrison;
  for (const UnitId unit : game.tile(city.tile).units) {
    garrison.push_back(game.unit(unit).type);
  }
  tell(game, spy, city.tile, news::city_investigated, id, city.size, data.shield_stock,
       data.production, copy_of(city.buildings), garrison, incite_price(game, spy, id));
}

void capture_units(Game& game, UnitId captor, TileId tile) {
  const PlayerId player = game.unit(captor).owner;
  const CityId home =
      game.settings().is_on(Setting::homecaughtunits) ? game.unit(captor).home : CityId();
  for (const UnitId unit : game.tile(tile).units) {
    if (game.unit(unit).owner != player) {
      tell_owner(game, news::unit_lost_to_capture, unit, player);
      hand_over_unit(game, unit, player, home);
      tell_owner(game, news::unit_captured, unit);
    }
  }
}

bool expel(Game& game, PlayerId player, UnitId target) {
  const PlayerId owner = game.unit(target).owner;
  const CityId capital = capital_of(game.world, owner);
  if (!capital || !can_place(game, owner, game.unit(target).type, game.city(capital).tile)) {
    tell(game, player, game.unit(target).tile, news::expelled_unit_has_no_capital,
         game.unit(target).type);
    return false;
  }
  tell_owner(game, news::unit_expelled, target, player);
  cancel_order(game, target);
  relocate(game, target, game.city(capital).tile, game.unit(target).moves);
  return true;
}

void heal(Game& game, UnitId healer, UnitId patient, ActionId action) {
  const int pct = game.uses(EffectType::heal_unit_pct)
                      ? 100 + action_effect(game, EffectType::heal_unit_pct, healer, action,
                                            game.unit(patient).owner)
                      : 25;
  const int full = game.world.type_of(patient).hit_points;
  int& hit_points = game.world.details(patient).hit_points;
  hit_points = std::min(full, hit_points + full * std::max(pct, 0) / 100);
  game.world.details(healer).moves = 0;
}

void explode(Game& game, UnitId bomb, TileId tile) {
  const PlayerId player = game.unit(bomb).owner;
  remove_unit(game, bomb);
  if (is_intercepted(game, player, tile)) {
    tell(game, player, tile, news::nuclear_attack_stopped);
  } else {
    detonate(game, player, tile);
  }
}

void raze_city(Game& game, PlayerId player, CityId city) {
  const PlayerId owner = game.city(city).owner;
  const bool splits = lose_capital(game, city);
  destroy_city(game, city, player);
  if (splits) {
    start_civil_war(game, owner);
  }
}

void change_home_city(Game& game, UnitId unit, CityId city) {
  if (game.city(city).owner == game.unit(unit).owner) {
    rehome(game, unit, city);
  } else {
    hand_over_unit(game, unit, game.city(city).owner, city);
    separate_from_strangers(game, unit);
  }
}

void paradrop(Game& game, UnitId id, TileId tile) {
  const Unit& unit = game.unit(id);
  const UnitType& type = game.world.type_of(id);
  const CityId city = game.tile(tile).city;
  const bool conquers = city && at_war(game, unit.owner, game.city(city).owner) &&
                        game.tile(tile).units.empty() && !type.flags.contains(UnitFlag::non_mil) &&
                        game.world.class_of(id).flags.contains(UnitClassFlag::can_occupy_city);
  if (can_land_at(game, id, tile) && (conquers || is_friendly(game, unit.owner, tile))) {
    game.data(id).paradropped = true;
    relocate(game, id, tile, type.paradrop_moves_spent * game.rules().movement.fragments);
    return;
  }
  reveal_around(game, unit.owner, tile, type.vision_radius_sq);
  tell(game, unit.owner, tile, news::unit_lost_on_landing, id);
  lose_unit(game, id);
}

void airlift(Game& game, UnitId unit, CityId to) {
  const auto used = [&](AirliftStyle unlimited) {
    return game.settings().includes(Setting::airliftingstyle, unlimited) ? 0 : 1;
  };
  game.data(game.tile(game.unit(unit).tile).city).airlifts -= used(AirliftStyle::source_unlimited);
  game.data(to).airlifts -= used(AirliftStyle::destination_unlimited);
  relocate(game, unit, game.city(to).tile, game.unit(unit).moves);
}

/// Performs an action that is not covert. Returns false if it had no effect, in which case the
/// actor is not used up.
bool act_openly(Game& game, UnitId actor, const ActionAttempt& attempt, const std::string& name) {
  const ActionType& type = game.rules().actions[attempt.action];
  const Action action = *type.acts_as;
  const PlayerId player = game.unit(actor).owner;
  const TileId tile = attempt.target.tile;
  const CityId city = game.tile(tile).city;
  const int one_move = game.rules().movement.fragments;
  switch (action) {
    case Action::establish_embassy:
    case Action::establish_embassy_stay:
      spend_moves(game, actor, 1);
      open_embassy(game, player, city);
      break;
    case Action::investigate_city:
    case Action::investigate_city_spend_unit:
      spend_moves(game, actor, 1);
      investigate(game, player, city);
      break;
    case Action::establish_trade_route:
    case Action::enter_marketplace:
      return deliver_goods(game, actor, city, action == Action::establish_trade_route);
    case Action::help_wonder:
    case Action::recycle_unit:
      donate_shields(game, actor, city, attempt.action, action == Action::help_wonder);
      break;
    case Action::capture_units:
      spend_moves(game, actor, one_move);
      capture_units(game, actor, tile);
      break;
    case Action::expel_unit:
      spend_moves(game, actor, one_move);
      return expel(game, player, attempt.target.unit);
    case Action::heal_unit: heal(game, actor, attempt.target.unit, attempt.action); break;
    case Action::found_city: found_with(game, actor, tile, name); break;
    case Action::join_city: join(game, actor, city); break;
    case Action::explode_nuclear: explode(game, actor, tile); break;
    case Action::bombard: bombard(game, actor, tile); break;
    case Action::attack:
      attack(
          game, actor, tile,
          type.spends_actor || game.world.class_of(actor).flags.contains(UnitClassFlag::missile));
      break;
    case Action::conquer_city: take_step(game, actor, tile); break;
    case Action::destroy_city: raze_city(game, player, city); break;
    case Action::home_city: change_home_city(game, actor, city); break;
    case Action::upgrade_unit:
      add_gold(game, player, -upgrade_price(game, actor));
      change_unit_type(game, actor, upgrade_of(game, player, game.unit(actor).type),
                       game.rules().combat.upgrade_veteran_loss);
      break;
    case Action::paradrop_unit: paradrop(game, actor, tile); break;
    case Action::airlift_unit: airlift(game, actor, city); break;
    default: break;
  }
  return true;
}

}  // namespace

void charge_failed_attempt(Game& game, UnitId actor, const ActionAttempt& attempt) {
  const Context context{.player = game.unit(actor).owner,
                        .other_player = target_player(game, attempt.action, attempt.target),
                        .unit = actor,
                        .action = attempt.action};
  spend_moves(game, actor, std::max(0, game.effect(EffectType::illegal_action_move_cost, context)));
}

void perform(Game& game, UnitId actor, const ActionAttempt& attempt, const std::string& name) {
  const ActionType& type = game.rules().actions[attempt.action];
  const PlayerId player = game.unit(actor).owner;
  const PlayerId victim = target_player(game, attempt.action, attempt.target);
  const bool covert = is_covert(*type.acts_as);
  const bool done =
      covert ? act_covertly(game, actor, attempt) : act_openly(game, actor, attempt, name);
  if (done && type.spends_actor && game.world.has(actor)) {
    remove_unit(game, actor);
  }
  if (done || covert) {
    give_grievances(game, done ? EffectType::casus_belli_success : EffectType::casus_belli_caught,
                    player, victim, attempt.target.tile, attempt.action);
  }
}

}  // namespace civrules::game
