// Making a unit move or act.

#include "game/action/perform.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/relocation.hpp"
#include "game/unit/work.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "mechanics/unit/activities.hpp"
#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/transport.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

/// What a script allows a unit that it moves.
struct ScriptedMove {
  bool is_teleport = false;
  int cost = 0;
  UnitId transport;
  bool may_disembark = true;
  ArrivalRules arrival;
};

/// Reads the arguments that the long form has after those of the short one, if they are given.
ScriptedMove read_move(const Game& game, UnitId unit, std::span<const ScriptValue> more) {
  ScriptedMove move;
  if (more.empty()) {
    move.arrival.takes_city =
        game.world.class_of(unit).flags.contains(UnitClassFlag::can_occupy_city) &&
        !game.world.type_of(unit).flags.contains(UnitFlag::non_mil) &&
        game.player(game.unit(unit).owner).barbarian != BarbarianKind::animal;
    return move;
  }
  const auto flag = [&](std::size_t at) { return from_script<bool>(more[at]); };
  if (flag(4) && flag(5)) {
    throw ApiError("a unit cannot both enter and frighten a hut");
  }
  using enum ArrivalRules::Huts;
  move.transport = from_script<UnitId>(more[0]);
  move.may_disembark = flag(1);
  move.arrival.takes_city = flag(2);
  move.arrival.bases =
      flag(3) ? ArrivalRules::Bases::take_from_enemies : ArrivalRules::Bases::ignore;
  move.arrival.huts = flag(4) ? enter : flag(5) ? frighten : ignore;
  return move;
}

std::optional<Obstacle> obstacle_to(const Game& game, UnitId unit, TileId to,
                                    const ScriptedMove& move) {
  if (move.transport && (game.unit(move.transport).tile != to || is_dying(game, move.transport) ||
                         !can_board(game, unit, move.transport))) {
    return obstacle::no_transport;
  }
  if (!move.is_teleport && game.grid().step_distance(game.unit(unit).tile, to) != 1) {
    return obstacle::tile_not_adjacent;
  }
  const std::optional<Obstacle> found = teleport_obstacle(game, unit, to, true);
  if (found != obstacle::impassable_terrain) {
    return found;
  }
  const bool is_carried = move.transport || (!move.is_teleport && transport_for(game, unit, to));
  return unless(is_carried, *found);
}

/// Returns whether the unit lives. A move that is refused does nothing.
bool move_unit(ApiCall& call, UnitId unit, TileId to, const ScriptedMove& move) {
  Game& game = call.game;
  if (is_dying(game, unit) || (game.unit(unit).transport && !move.may_disembark) ||
      call.must_wait()) {
    return true;
  }
  const std::optional<Obstacle> obstacle = obstacle_to(game, unit, to, move);
  // In 3.1 the short form of a teleport refuses nothing.
  const bool is_forced = call.dialect() == Dialect::v3_1 && call.arguments.size() == 2;
  if (obstacle && !is_forced) {
    return true;
  }
  const bool is_welcome = is_friendly(game, game.unit(unit).owner, to);
  if (obstacle == obstacle::impassable_terrain) {
    kill_unit_between_steps(game, unit, game::UnitLossReason::non_native_terrain, {});
  } else if ((obstacle && obstacle != obstacle::closed_by_peace &&
              obstacle != obstacle::immobile) ||
             (!is_welcome && (obstacle || !move.arrival.takes_city))) {
    kill_unit_between_steps(game, unit, game::UnitLossReason::stack_conflict, {});
  } else if (obstacle != obstacle::immobile) {
    cancel_order(game, unit);
    relocate(game, unit, to, move.cost, move.arrival, move.transport);
  }
  return game.world.has(unit);
}

bool suits_target(ActionTarget kind, ScriptType given) {
  switch (kind) {
    case ActionTarget::city: return given == ScriptType::city;
    case ActionTarget::unit: return given == ScriptType::unit;
    case ActionTarget::self: return !is_class(given);
    default: return given == ScriptType::tile;
  }
}

ActionTargetChoice choice_of(const Game& game, ScriptObject target, ScriptObject detail) {
  ActionTargetChoice choice;
  if (target.type == ScriptType::unit) {
    choice.unit = UnitId(target.id);
  } else if (is_class(target.type)) {
    choice.tile =
        target.type == ScriptType::city ? game.city(CityId(target.id)).tile : TileId(target.id);
  }
  if (detail.type == ScriptType::building_type) {
    choice.building = BuildingId(detail.id);
  } else if (detail.type == ScriptType::tech_type) {
    choice.tech = game.rules().techs.contains(TechId(detail.id)) ? TechId(detail.id) : future_tech;
  }
  return choice;
}

bool perform_action(ApiCall& call, UnitId unit, ActionId id, ScriptObject target,
                    const ScriptValue& detail) {
  Game& game = call.game;
  const ActionType& action = game.rules().actions[id];
  if (!suits_target(action.target, target.type)) {
    throw ApiError("the target of {} is of the kind {}", action.name, name_of(action.target));
  }
  const auto extra_name = from_script<std::string_view>(detail);
  const ExtraId extra = game.rules().extras.find(extra_name);
  if (!extra_name.empty() && !extra) {
    throw ApiError("there is no extra \"{}\"", extra_name);
  }
  const ActionTargetChoice choice = choice_of(game, target, from_script<ScriptObject>(detail));
  const ActionCheck checked = check_exact_action(game, unit, id, choice);
  if (!checked || is_dying(game, unit) || is_dying(game, choice.unit)) {
    return false;
  }
  if (call.must_wait()) {
    return true;
  }
  cancel_order(game, unit);
  if (action.result != ActionResult::activity) {
    abandon_task(game, unit);
  } else if (extra) {
    const UnitTask task{task_of_action(game, unit, action).activity, extra};
    return !task_obstacle(game, unit, game.unit(unit).tile, task) && start_task(game, unit, task);
  }
  return perform(game, unit, checked.attempt);
}

}  // namespace

void add_unit_move_functions(ApiFunctions& api) {
  api.edit("edit.unit_teleport", [](ApiCall& call, UnitId unit, TileId to) {
    ScriptedMove move = read_move(call.game, unit, call.arguments.subspan(2));
    move.is_teleport = true;
    return move_unit(call, unit, to, move);
  });
  api.edit("edit.unit_move", [](ApiCall& call, UnitId unit, TileId to, int cost) {
    if (cost < 0) {
      throw ApiError("the cost must not be negative");
    }
    ScriptedMove move = read_move(call.game, unit, call.arguments.subspan(3));
    move.cost = cost;
    return move_unit(call, unit, to, move);
  });
  api.edit("edit.perform_action", perform_action);
}

}  // namespace civrules::script
