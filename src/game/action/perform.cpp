// Carries out an action by its result. Covert actions and attacks have files of their own.

#include "game/action/perform.hpp"

#include <algorithm>

#include "base/copy_of.hpp"
#include "engine/derived_facts.hpp"
#include "game/action/attacks.hpp"
#include "game/action/covert.hpp"
#include "game/city/civil_war.hpp"
#include "game/city/conquest.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/trade.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/players.hpp"
#include "game/scripts/action_signals.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/maintenance.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/relocation.hpp"
#include "game/unit/work.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/player/relations.hpp"
#include "mechanics/unit/activities.hpp"
#include "mechanics/unit/bribery.hpp"
#include "mechanics/unit/hard_requirements.hpp"
#include "mechanics/unit/steps.hpp"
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
  for (int reached = 2; reached <= size; ++reached) {
    signal(game, ScriptSignal::city_growth, city, reached);
  }
  add_foreigners(game, city, nationality, size);
}

void join(Game& game, UnitId settler, CityId city) {
  const int count = game.world.type_of(settler).pop_cost;
  resize_city(game, city, game.city(city).size + count);
  add_foreigners(game, city, game.data(settler).nationality, count);
  game.fire(Event::city_grew, game.world.context(city));
  signal(game, ScriptSignal::city_size_change, city, count, CitySizeReason::unit_added);
}

void donate_shields(Game& game, UnitId unit, CityId city, ActionId action, bool to_wonder) {
  Context context = game.world.context(unit);
  context.action = action;
  const int shields = shield_value(game, game.unit(unit).type, context);
  CityData& data = game.data(city);
  game.world.details(city).shield_stock += shields;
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
  tell(game, spy, city.tile, news::city_investigated, id, city.size, city.shield_stock,
       data.production, copy_of(city.buildings), garrison, incite_price(game, spy, id));
}

void capture_units(Game& game, UnitId captor, TileId tile) {
  const PlayerId player = game.unit(captor).owner;
  const CityId home =
      game.settings().is_on(Setting::homecaughtunits) ? game.unit(captor).home : CityId();
  for (const UnitId unit : copy_of(game.tile(tile).units)) {
    signal(game, ScriptSignal::unit_lost, unit, game.unit(unit).owner, UnitLossReason::captured);
  }
  for (const UnitId unit : game.tile(tile).units) {
    if (game.unit(unit).owner != player) {
      tell_owner(game, news::unit_lost_to_capture, unit, player);
      count_loss(game, unit, player);
      hand_over_unit(game, unit, player, home);
      tell_owner(game, news::unit_captured, unit);
    }
  }
}

ActionEnd expel(Game& game, UnitId actor, UnitId target) {
  const PlayerId player = game.unit(actor).owner;
  const PlayerId owner = game.unit(target).owner;
  const CityId capital = capital_of(game.world, owner);
  if (!capital || !can_place(game, owner, game.unit(target).type, game.city(capital).tile)) {
    tell(game, player, game.unit(target).tile, news::expelled_unit_has_no_capital,
         game.unit(target).type);
    spend_moves(game, actor, game.rules().movement.fragments);
    return ActionEnd::failed;
  }
  tell_owner(game, news::unit_expelled, target, player);
  cancel_order(game, target);
  relocate(game, target, game.city(capital).tile,
           game.rules().action_rules.expelled_units_lose_their_moves ? game.unit(target).moves : 0);
  return ActionEnd::succeeded;
}

void heal(Game& game, UnitId healer, UnitId patient, ActionId action) {
  const int pct = 100 + action_effect(game, EffectType::heal_unit_pct, healer, action,
                                      game.unit(patient).owner);
  const int full = game.world.type_of(patient).hit_points;
  int& hit_points = game.world.details(patient).hit_points;
  hit_points = std::min(full, hit_points + full * std::max(pct, 0) / 100);
}

void raze_city(Game& game, PlayerId player, CityId city) {
  const PlayerId owner = game.city(city).owner;
  const bool splits = capital_of(game.world, owner) == city && lose_capital(game, city);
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

ActionEnd paradrop(Game& game, UnitId id, TileId tile, const ArrivalRules& arrival) {
  const Unit& unit = game.unit(id);
  const UnitType& type = game.world.type_of(id);
  const CityId city = game.tile(tile).city;
  const bool conquers = arrival.takes_city && city &&
                        at_war(game, unit.owner, game.city(city).owner) &&
                        game.tile(tile).units.empty() && !type.flags.contains(UnitFlag::non_mil) &&
                        game.world.class_of(id).flags.contains(UnitClassFlag::can_occupy_city);
  if (can_land_at(game, id, tile) && (conquers || is_friendly(game, unit.owner, tile))) {
    game.data(id).paradropped = true;
    relocate(game, id, tile, type.paradrop_moves_spent * game.rules().movement.fragments, arrival);
    return ActionEnd::succeeded;
  }
  reveal_around(game, unit.owner, tile, type.vision_radius_sq);
  tell(game, unit.owner, tile, news::unit_lost_on_landing, id);
  const bool drowns = !can_land_at(game, id, tile);
  lose_unit(game, id, drowns ? UnitLossReason::non_native_terrain : UnitLossReason::killed);
  return drowns ? ActionEnd::failed : ActionEnd::caught;
}

void airlift(Game& game, UnitId unit, CityId to, const ArrivalRules& arrival) {
  const auto used = [&](AirliftStyle unlimited) {
    return game.settings().includes(Setting::airliftingstyle, unlimited) ? 0 : 1;
  };
  game.data(game.tile(game.unit(unit).tile).city).airlifts -= used(AirliftStyle::source_unlimited);
  game.data(to).airlifts -= used(AirliftStyle::destination_unlimited);
  relocate(game, unit, game.city(to).tile, game.unit(unit).moves, arrival);
}

void set_transport(Game& game, UnitId cargo, UnitId transport) {
  game.world.set_transport(cargo, transport);
  abandon_task(game, cargo);
}

void upgrade(Game& game, UnitId unit) {
  const PlayerId player = game.unit(unit).owner;
  add_gold(game, player, -upgrade_price(game, unit));
  change_unit_type(game, unit, upgrade_of(game, player, game.unit(unit).type),
                   game.rules().combat.upgrade_veteran_loss);
}

ActionEnd carry_out(Game& game, UnitId actor, const ActionAttempt& attempt,
                    const std::string& name) {
  const ActionType& action = game.rules().actions[attempt.action];
  const PlayerId player = game.unit(actor).owner;
  const TileId tile = attempt.target.tile;
  const UnitId target = attempt.target.unit;
  const CityId city = game.tile(tile).city;
  switch (action.result) {
    case ActionResult::unimplemented:
    case ActionResult::permission:
    case ActionResult::nothing:
    case ActionResult::disband_unit: break;
    case ActionResult::activity: set_task(game, actor, task_of_action(game, actor, action)); break;

    case ActionResult::move:
    case ActionResult::disembark:
    case ActionResult::embark:
    case ActionResult::enter_hut:
    case ActionResult::conquer_extras:
    case ActionResult::conquer_city:
      relocate(game, actor, tile, step_cost(game, actor, game.unit(actor).tile, tile),
               action.arrival, action.result == ActionResult::embark ? target : UnitId());
      break;
    case ActionResult::paradrop: return paradrop(game, actor, tile, action.arrival);
    case ActionResult::teleport: relocate(game, actor, tile, 0, action.arrival); break;
    case ActionResult::airlift: airlift(game, actor, city, action.arrival); break;
    case ActionResult::board: set_transport(game, actor, target); break;
    case ActionResult::deboard: set_transport(game, actor, {}); break;
    case ActionResult::load: set_transport(game, target, actor); break;
    case ActionResult::unload: set_transport(game, target, {}); break;

    case ActionResult::attack:
    case ActionResult::collect_ransom: attack(game, actor, attempt); break;
    case ActionResult::wipe_units: wipe_out(game, actor, attempt); break;
    case ActionResult::bombard: bombard(game, actor, attempt); break;
    case ActionResult::capture_units: capture_units(game, actor, tile); break;
    case ActionResult::nuke:
    case ActionResult::nuke_units: return launch_nuke(game, actor, attempt);
    case ActionResult::strike_building:
    case ActionResult::strike_production: return strike(game, actor, attempt);
    case ActionResult::destroy_city: raze_city(game, player, city); break;
    case ActionResult::expel_unit: return expel(game, actor, target);
    case ActionResult::heal_unit: heal(game, actor, target, attempt.action); break;

    case ActionResult::establish_embassy: open_embassy(game, player, city); break;
    case ActionResult::investigate_city: investigate(game, player, city); break;
    case ActionResult::poison_city:
    case ActionResult::spread_plague:
    case ActionResult::steal_gold:
    case ActionResult::steal_maps:
    case ActionResult::steal_tech:
    case ActionResult::steal_chosen_tech:
    case ActionResult::sabotage_city:
    case ActionResult::sabotage_building:
    case ActionResult::sabotage_production:
    case ActionResult::incite_city:
    case ActionResult::plant_nuke:
    case ActionResult::bribe_unit:
    case ActionResult::bribe_stack:
    case ActionResult::sabotage_unit:
    case ActionResult::spy_attack:
    case ActionResult::spy_escape: return act_covertly(game, actor, attempt);

    case ActionResult::found_city: found_with(game, actor, tile, name); break;
    case ActionResult::join_city: join(game, actor, city); break;
    case ActionResult::trade_route:
    case ActionResult::marketplace:
      return deliver_goods(game, actor, city, action.result == ActionResult::trade_route)
                 ? ActionEnd::succeeded
                 : ActionEnd::failed;
    case ActionResult::help_wonder:
    case ActionResult::recycle_unit:
      donate_shields(game, actor, city, attempt.action, action.result == ActionResult::help_wonder);
      break;
    case ActionResult::home_city: change_home_city(game, actor, city); break;
    case ActionResult::make_homeless: rehome(game, actor, {}); break;
    case ActionResult::upgrade_unit: upgrade(game, actor); break;
  }
  return ActionEnd::succeeded;
}

/// Whether Freeciv asks the Casus_Belli effects about actions with this result.
bool can_give_grievances(ActionResult result) {
  using enum ActionResult;
  constexpr BitSet<ActionResult> harmless{nothing,  disembark, embark,       enter_hut,
                                          teleport, airlift,   board,        deboard,
                                          load,     unload,    disband_unit, make_homeless};
  return !harmless.contains(result);
}

UnitLossReason reason_for_spending(const Game& game, UnitId actor, ActionId action) {
  switch (game.rules().actions[action].result) {
    case ActionResult::disband_unit:
    case ActionResult::recycle_unit: return UnitLossReason::disbanded;
    case ActionResult::nuke:
    case ActionResult::nuke_units: return UnitLossReason::detonated;
    case ActionResult::attack:
      return game.world.class_of(actor).flags.contains(UnitClassFlag::missile)
                 ? UnitLossReason::missile
                 : UnitLossReason::used;
    default: return UnitLossReason::used;
  }
}

void pay_for_success(Game& game, UnitId actor, const ActionAttempt& attempt) {
  if (game.world.has(actor) && is_spent_by(game, actor, attempt.action)) {
    remove_unit(game, actor, reason_for_spending(game, actor, attempt.action));
  } else if (game.world.has(actor)) {
    spend_moves(game, actor, action_move_cost(game, actor, attempt.action));
  }
  if (const UnitId target = attempt.target.unit;
      game.world.has(target) && game.rules().actions[attempt.action].target == ActionTarget::unit) {
    spend_moves(
        game, target,
        action_effect(game, EffectType::action_success_target_move_cost, target, attempt.action));
  }
}

/// The context of Action_Done, taken before the action changes anything.
Context context_of_action(const Game& game, UnitId actor, const ActionAttempt& attempt) {
  const Unit& unit = game.unit(actor);
  const TileId tile = attempt.target.tile ? attempt.target.tile : unit.tile;
  return {.player = unit.owner,
          .other_player = target_player(game, attempt.action, attempt.target),
          .city = game.tile(tile).city,
          .tile = tile,
          .unit = actor,
          .unit_type = unit.type,
          .action = attempt.action,
          .other_tile = unit.tile,
          .topic = EventTopic::of(RequirementKind::action, attempt.action)};
}

void announce_action(Game& game, Context context, const ActionAttempt& attempt) {
  game.fire(Event::action_done, context);
  const ActionTarget kind = game.rules().actions[attempt.action].target;
  if (!context.other_player ||
      (kind != ActionTarget::city && kind != ActionTarget::unit && kind != ActionTarget::stack)) {
    return;
  }
  std::swap(context.player, context.other_player);
  context.unit = kind == ActionTarget::unit ? if_present(game, attempt.target.unit) : UnitId();
  context.unit_type = context.unit ? game.unit(context.unit).type : UnitTypeId();
  game.fire(Event::action_received, context);
}

}  // namespace

void charge_failed_attempt(Game& game, UnitId actor, const ActionAttempt& attempt) {
  const Context context{.player = game.unit(actor).owner,
                        .other_player = target_player(game, attempt.action, attempt.target),
                        .unit = actor,
                        .unit_type = game.rules().action_rules.effects_see_the_actor
                                         ? game.unit(actor).type
                                         : UnitTypeId(),
                        .action = attempt.action};
  const int damage = std::max(0, game.effect(EffectType::illegal_action_hp_cost, context));
  if (damage >= game.unit(actor).hit_points) {
    tell_owner(game, news::unit_lost_in_attempt, actor);
    lose_unit(game, actor, UnitLossReason::killed);
    return;
  }
  game.world.details(actor).hit_points -= damage;
  spend_moves(game, actor, std::max(0, game.effect(EffectType::illegal_action_move_cost, context)));
}

bool perform(Game& game, UnitId actor, const ActionAttempt& attempt, const std::string& name) {
  ActionSignals signals(game, actor, attempt);
  if (!signals.start()) {
    return false;
  }
  const Context before = context_of_action(game, actor, attempt);
  const ActionEnd end = carry_out(game, actor, attempt, name);
  if (end == ActionEnd::succeeded) {
    pay_for_success(game, actor, attempt);
    announce_action(game, before, attempt);
  }
  if (end != ActionEnd::failed &&
      can_give_grievances(game.rules().actions[attempt.action].result)) {
    give_grievances(
        game,
        end == ActionEnd::caught ? EffectType::casus_belli_caught : EffectType::casus_belli_success,
        before.player, before.other_player, attempt.target.tile, attempt.action, before.unit_type);
  }
  signals.finish(end == ActionEnd::succeeded);
  return end == ActionEnd::succeeded;
}

bool start_task(Game& game, UnitId actor, UnitTask task) {
  const ActionAttempt attempt{game.tables().activity_actions[task.activity],
                              {game.unit(actor).tile}};
  if (!attempt.action) {
    set_task(game, actor, task);
    return true;
  }
  ActionSignals signals(game, actor, attempt);
  if (!signals.start()) {
    return false;
  }
  const Context before = context_of_action(game, actor, attempt);
  set_task(game, actor, task);
  give_grievances(game, EffectType::casus_belli_success, before.player, before.other_player,
                  attempt.target.tile, attempt.action, before.unit_type);
  pay_for_success(game, actor, attempt);
  announce_action(game, before, attempt);
  signals.finish(true);
  return true;
}

bool perform_first_legal(Game& game, UnitId actor, std::span<const ActionId> actions,
                         const ActionTargetChoice& target) {
  for (const ActionId action : actions) {
    const bool is_on_unit = game.rules().actions[action].target == ActionTarget::unit;
    if (is_on_unit && !game.world.has(target.unit)) {
      continue;
    }
    if (const ActionCheck checked = check_exact_action(
            game, actor, action, {target.tile, is_on_unit ? target.unit : UnitId()})) {
      perform(game, actor, checked.attempt);
      return true;
    }
  }
  return false;
}

bool advance_after(Game& game, UnitId actor, const ActionAttempt& attempt) {
  const TileId tile = attempt.target.tile;
  if (game.rules().action_rules.moves_are_actions) {
    return perform_first_legal(game, actor, game.rules().actions[attempt.action].follow_ups,
                               attempt.target);
  }
  if (game.grid().step_distance(game.unit(actor).tile, tile) != 1) {
    return false;
  }
  if (!step_obstacle(game, actor, tile)) {
    take_step(game, actor, tile);
    return true;
  }
  const ActionCheck conquest = check_action(game, actor, Action::conquer_city, {tile});
  if (conquest) {
    perform(game, actor, conquest.attempt);
  }
  return static_cast<bool>(conquest);
}

void move_at_random(Game& game, UnitId unit) {
  std::vector<ActionId> actions{id_of(Action::attack)};
  std::ranges::copy_if(game.tables().step_actions, std::back_inserter(actions), [&](ActionId id) {
    return game.rules().actions[id].result == ActionResult::move;
  });
  // Steps may be free, so they are counted too.
  bool has_acted = true;
  for (int steps = game.unit(unit).moves;
       has_acted && steps > 0 && game.world.has(unit) && game.unit(unit).moves > 0; --steps) {
    std::vector<TileId> ways = copy_of(game.grid().neighbours(game.unit(unit).tile));
    game.state.random.units.shuffle(ways);
    has_acted = std::ranges::any_of(
        ways, [&](TileId to) { return perform_first_legal(game, unit, actions, {to}); });
  }
}

}  // namespace civrules::game
