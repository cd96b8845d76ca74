#pragma once

#include <array>
#include <span>

#include "game/game.hpp"

// How the game tells its scripts what happens.
//
// Handlers run at once. Most signals are sent in the middle of a step, such as a fight or a city's
// turn, which goes on afterwards with the ids that it holds. Their handlers may add units and
// change numbers, techs, buildings and extras. An edit that could remove or move a unit or a city,
// or change its owner, waits until the step is over. So after signal() everything is where it was,
// but a reference to a unit, or an iterator into a list of units, is no longer valid.

namespace civrules::game {

/// While one of these exists, signal_between_steps() acts as signal(). It is for code that cannot
/// go on after just any change, and that calls something which would allow one.
class UninterruptedStep {
 public:
  explicit UninterruptedStep(Game& game) : count_(game.scripts.progress.open_steps) { ++count_; }
  UninterruptedStep(const UninterruptedStep&) = delete;
  UninterruptedStep& operator=(const UninterruptedStep&) = delete;
  ~UninterruptedStep() { --count_; }

 private:
  int& count_;
};

/// The untyped form of the next two.
void send_signal(Game& game, ScriptSignal which, std::span<const ScriptValue> arguments);

/// Sends a signal whose handlers may change anything, so that any unit or city may have moved,
/// changed hands or gone afterwards, and any reference into the game may be invalid.
template <class... Arguments>
void signal_between_steps(Game& game, ScriptSignal which, const Arguments&... arguments) {
  if (game.scripts.hears(which)) [[unlikely]] {
    send_signal(game, which,
                std::array<ScriptValue, sizeof...(arguments)>{script_value(arguments)...});
  }
}

/// Sends a signal in the middle of a step.
template <class... Arguments>
void signal(Game& game, ScriptSignal which, const Arguments&... arguments) {
  const UninterruptedStep step(game);
  signal_between_steps(game, which, arguments...);
}

/// Whether a handler is running in the middle of a step, so that some edits must wait.
inline bool is_script_mid_step(const Game& game) {
  return game.scripts.progress.mid_step_signals > 0;
}

inline bool has_waiting_edits(const Game& game) {
  return game.scripts.progress.has_waiting_edits || !game.scripts.progress.tiles_to_clear.empty();
}
/// Makes the edits that have been waiting, unless a step is still under way. Anything may have
/// changed afterwards.
void make_waiting_edits(Game& game);

/// The id if it still names something, and otherwise an empty one.
template <class IdType>
IdType if_present(const Game& game, IdType id) {
  return game.world.has(id) ? id : IdType();
}

/// Lets scripts run in the game, and runs its ruleset's files unless they have run already.
void start_scripts(Game& game, ScriptInterpreterFactory factory);
/// Sends the signal that the game sends along with the event, if there is one and the context has
/// its arguments. It is for an event that is fired by hand.
void signal_event(Game& game, EventId event, const Context& context);

}  // namespace civrules::game
