#include <algorithm>

#include "game/action/action_refusal.hpp"
#include "game/action/perform.hpp"
#include "game/command/handlers.hpp"
#include "game/map/vision.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/relocation.hpp"
#include "game/unit/work.hpp"
#include "mechanics/unit/activities.hpp"
#include "mechanics/unit/steps.hpp"
#include "mechanics/unit/transport.hpp"

namespace civrules::game {
namespace {

/// Picks the action for a move onto a non-allied tile. If none is possible, returns the failed
/// check of the preferred one.
ActionCheck assault_on(const FogObserver& observer, UnitId unit, TileId tile) {
  if (!observer.is_occupied(tile)) {
    return check_action(observer, unit, Action::conquer_city, {tile});
  }
  const ActionCheck attack = check_action(observer, unit, Action::attack, {tile});
  if (attack) {
    return attack;
  }
  for (const Action action : {Action::capture_units, Action::bombard}) {
    if (const ActionCheck other = check_action(observer, unit, action, {tile})) {
      return other;
    }
  }
  return attack;
}

bool is_well_formed(const Game& game, const Act& order) {
  const Ruleset& rules = game.rules();
  const ActionTargetChoice& target = order.target;
  return rules.actions.contains(order.action) && (!target.tile || game.has(target.tile)) &&
         (!target.building || rules.buildings.contains(target.building)) &&
         (!target.tech || rules.techs.contains(target.tech)) && target.offer.value_or(0) >= 0;
}

UnitTask task_for(const FogObserver& observer, const SetActivity& order) {
  const GameFacts& game = observer.game();
  return resolve_task(observer, order.unit, game.unit(order.unit).tile, order.task);
}

UnitId transport_of(const FogObserver& observer, const Load& order) {
  const GameFacts& game = observer.game();
  return order.transport ? order.transport
                         : transport_for(observer, order.unit, game.unit(order.unit).tile);
}

/// Boards the transport, or with nothing gets off, by the action that was checked.
void change_transport(Game& game, UnitId unit, UnitId transport, const ActionCheck& checked) {
  if (checked.attempt.action) {
    perform(game, unit, checked.attempt);
  } else {
    game.world.set_transport(unit, transport);
    abandon_task(game, unit);
  }
}

void start_order(Game& game, UnitId unit, StandingOrder order) {
  set_task(game, unit, {});
  game.data(unit).order = order;
  follow_order(game, unit);
}

}  // namespace

std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Move& order) {
  if (std::optional<Refusal> refused = check_tile(game, order.to)) {
    return refused;
  }
  const Unit& unit = game.unit(order.unit);

  if (std::ranges::count(game.grid().neighbours(unit.tile), order.to) == 0) {
    return refuse(game, refusal::cannot_move_there, order.unit, obstacle::tile_not_adjacent);
  }
  if (unit.moves == 0) {
    return refuse(game, refusal::cannot_move, order.unit, obstacle::no_moves_left);
  }
  if (is_friendly(observer, actor, order.to)) {
    return refuse_if(step_obstacle(observer, order.unit, order.to), game,
                     refusal::cannot_move_there, order.unit);
  }
  const ActionCheck assault = assault_on(observer, order.unit, order.to);
  if (!assault) {
    return refuse(game, refusal::cannot_attack, order.unit, explain(observer, order.unit, assault));
  }
  return {};
}

void apply(Game& game, PlayerId actor, const Move& order) {
  if (is_friendly(game, actor, order.to)) {
    take_step(game, order.unit, order.to);
  } else {
    const ActionAttempt attempt = assault_on(game, order.unit, order.to).attempt;
    abandon_task(game, order.unit);
    perform(game, order.unit, attempt);
  }
}

void fail(Game& game, PlayerId actor, const Move& order) {
  const FogObserver player(game, actor);
  if (!is_friendly(player, actor, order.to)) {
    charge_failed_attempt(game, order.unit, assault_on(player, order.unit, order.to).attempt);
  }
  reveal(game, actor, order.to);
}

std::optional<Refusal> check(const Game& game, PlayerId /*actor*/, const GoTo& order) {
  if (std::optional<Refusal> refused = check_tile(game, order.to)) {
    return refused;
  }
  if (game.unit(order.unit).tile == order.to) {
    return refuse(game, refusal::cannot_go, order.unit, obstacle::there_already);
  }
  std::optional<Path> route = route_to(game, order.unit, order.to);
  if (!route) {
    return refuse(game, refusal::cannot_go, order.unit, obstacle::no_known_path);
  }
  game.checked_route = std::move(route->steps);
  return {};
}

void apply(Game& game, PlayerId /*actor*/, const GoTo& order) {
  set_path(game, order.unit, game.checked_route);
  start_order(game, order.unit, StandingOrder::go_to);
}

std::optional<Refusal> check(const Game& game, PlayerId /*actor*/, const Explore& order) {
  const UnitType& type = game.world.type_of(order.unit);
  const std::optional<Obstacle> obstacle = type.fuel > 0
                                               ? obstacle::would_run_out_of_fuel
                                               : unless(type.move_rate > 0, obstacle::immobile);
  return refuse_if(obstacle, game, refusal::cannot_explore, order.unit);
}

void apply(Game& game, PlayerId /*actor*/, const Explore& order) {
  start_order(game, order.unit, StandingOrder::explore);
}

std::optional<Refusal> check(const Game& game, PlayerId /*actor*/, const AutoWork& order) {
  const UnitType& type = game.world.type_of(order.unit);
  return refuse_if(unless(type.flags.contains(UnitFlag::settlers), obstacle::not_a_worker), game,
                   refusal::cannot_improve_land, order.unit);
}

void apply(Game& game, PlayerId /*actor*/, const AutoWork& order) {
  if (!is_terrain_work(game.unit(order.unit).activity)) {
    set_task(game, order.unit, {});
  }
  game.data(order.unit).order = StandingOrder::work;
}

std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId /*actor*/,
                             const SetActivity& order) {
  if (index_of(order.task.activity) >= count_of<Activity> ||
      (order.task.extra && !game.rules().extras.contains(order.task.extra))) {
    return refuse(refusal::no_such_work);
  }
  return refuse_if(
      task_obstacle(observer, order.unit, game.unit(order.unit).tile, task_for(observer, order)),
      game, refusal::cannot_start_activity, order.unit);
}

void apply(Game& game, PlayerId /*actor*/, const SetActivity& order) {
  start_task(game, order.unit, task_for(game, order));
}

std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Act& order) {
  if (!is_well_formed(game, order)) {
    return refuse(refusal::no_such_action_or_target);
  }
  // One answer whether it is gone or hidden.
  const UnitId victim = order.target.unit;
  const ActionCheck checked = victim && !(game.world.has(victim) && sees(game, actor, victim))
                                  ? ActionCheck{obstacle::no_such_visible_unit}
                                  : check_action(observer, order.unit, order.action, order.target);
  if (!checked) {
    // Commands name an action by its rule name, so the refusal does too.
    const std::string& action = game.rules().actions[order.action].name;
    return refuse(game, refusal::cannot_act, order.unit, {action, action},
                  explain(observer, order.unit, checked));
  }
  return order.name.empty() ? std::nullopt
                            : check_new_name(order.name, find_known_city(game, actor, order.name));
}

void apply(Game& game, PlayerId /*actor*/, const Act& order) {
  const ActionAttempt attempt = check_action(game, order.unit, order.action, order.target).attempt;
  if (game.rules().actions[attempt.action].result != ActionResult::activity) {
    abandon_task(game, order.unit);
  }
  perform(game, order.unit, attempt, order.name);
}

void fail(Game& game, PlayerId actor, const Act& order) {
  const ActionAttempt attempt =
      check_action(FogObserver(game, actor), order.unit, order.action, order.target).attempt;
  charge_failed_attempt(game, order.unit, attempt);
  if (!game.world.has(order.unit) ||
      game.rules().actions[attempt.action].result != ActionResult::found_city) {
    return;
  }
  // Trying takes the turn, or it would be a free way to search for cities.
  game.world.details(order.unit).moves = 0;
  constexpr std::ptrdiff_t most_remembered = 16;
  std::vector<TileId>& refused = game.data(actor).refused_sites;
  refused.push_back(attempt.target.tile);
  refused.erase(refused.begin(), refused.end() - std::min(std::ssize(refused), most_remembered));
}

std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId /*actor*/,
                             const Load& order) {
  const UnitId transport = transport_of(observer, order);
  return refuse_if(game.world.has(transport)
                       ? check_boarding(observer, order.unit, transport).obstacle
                       : obstacle::no_transport,
                   game, refusal::cannot_board, order.unit);
}

void apply(Game& game, PlayerId /*actor*/, const Load& order) {
  const UnitId transport = transport_of(game, order);
  change_transport(game, order.unit, transport, check_boarding(game, order.unit, transport));
}

std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId /*actor*/,
                             const Unload& order) {
  return refuse_if(check_deboarding(observer, order.unit).obstacle, game, refusal::cannot_unload,
                   order.unit);
}

void apply(Game& game, PlayerId /*actor*/, const Unload& order) {
  change_transport(game, order.unit, {}, check_deboarding(game, order.unit));
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const NameUnit& order) {
  // Nobody sees the names of another player's units.
  std::vector<UnitId> namesakes = game.unit_names.find(order.name, game.state.units);
  std::erase_if(namesakes, [&](UnitId each) { return game.unit(each).owner != actor; });
  return check_new_name(order.name, namesakes.empty() ? UnitId() : namesakes.front(), order.unit);
}

void apply(Game& game, PlayerId /*actor*/, const NameUnit& order) {
  game.set_name(order.unit, order.name);
}

}  // namespace civrules::game
