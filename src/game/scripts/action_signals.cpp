#include "game/scripts/action_signals.hpp"

#include "game/scripts/signals.hpp"

namespace civrules::game {
namespace {

struct SignalPair {
  ScriptSignal started;
  ScriptSignal finished;
};

SignalPair signals_for(ActionTarget kind) {
  using enum ScriptSignal;
  switch (kind) {
    case ActionTarget::city: return {action_started_unit_city, action_finished_unit_city};
    case ActionTarget::unit: return {action_started_unit_unit, action_finished_unit_unit};
    case ActionTarget::stack: return {action_started_unit_units, action_finished_unit_units};
    case ActionTarget::tile: return {action_started_unit_tile, action_finished_unit_tile};
    case ActionTarget::extras: return {action_started_unit_extras, action_finished_unit_extras};
    case ActionTarget::self: break;
  }
  return {action_started_unit_self, action_finished_unit_self};
}

}  // namespace

ActionSignals::ActionSignals(Game& game, UnitId actor, const ActionAttempt& attempt)
    : game_(game),
      actor_(actor),
      attempt_(attempt),
      kind_(game.rules().actions[attempt.action].target),
      city_(kind_ == ActionTarget::city ? game.tile(attempt.target.tile).city : CityId()) {}

ScriptValue ActionSignals::target() const {
  switch (kind_) {
    case ActionTarget::city: return script_value(if_present(game_, city_));
    case ActionTarget::unit: return script_value(if_present(game_, attempt_.target.unit));
    default: return script_value(attempt_.target.tile);
  }
}

bool ActionSignals::is_still_possible() const {
  if (!game_.world.has(actor_) || std::holds_alternative<std::monostate>(target())) {
    return false;
  }
  // The handler is the whole effect of a ruleset's own action, and may well undo what enabled it.
  if (game_.rules().actions[attempt_.action].result == ActionResult::nothing) {
    return true;
  }
  const ActionCheck checked = check_exact_action(game_, actor_, attempt_.action, attempt_.target);
  return checked && checked.attempt.target.tile == attempt_.target.tile;
}

bool ActionSignals::start() {
  const ScriptSignal started = signals_for(kind_).started;
  if (!game_.scripts.hears(started)) {
    return true;
  }
  const std::uint64_t edits = game_.scripts.edit_count;
  if (kind_ == ActionTarget::self) {
    signal_between_steps(game_, started, attempt_.action, actor_);
  } else {
    signal_between_steps(game_, started, attempt_.action, actor_, target());
  }
  return game_.scripts.edit_count == edits || is_still_possible();
}

void ActionSignals::finish(bool succeeded) {
  if (has_waiting_edits(game_)) {
    make_waiting_edits(game_);
  }
  const ScriptSignal finished = signals_for(kind_).finished;
  if (!game_.scripts.hears(finished)) {
    return;
  }
  const UnitId actor = if_present(game_, actor_);
  if (kind_ == ActionTarget::self) {
    signal_between_steps(game_, finished, attempt_.action, succeeded, actor);
  } else {
    signal_between_steps(game_, finished, attempt_.action, succeeded, actor, target());
  }
}

}  // namespace civrules::game
