#pragma once

#include "game/game.hpp"
#include "mechanics/unit/actions.hpp"

namespace civrules::game {

/// Tells scripts of the start and of the end of one legal action. Both signals are sent between
/// steps.
class ActionSignals {
 public:
  ActionSignals(Game& game, UnitId actor, const ActionAttempt& attempt);

  /// Returns false if a handler has changed the game so that the action can no longer be done.
  bool start();
  void finish(bool succeeded);

 private:
  ScriptValue target() const;
  bool is_still_possible() const;

  Game& game_;
  UnitId actor_;
  const ActionAttempt& attempt_;
  ActionTarget kind_;
  CityId city_;
};

}  // namespace civrules::game
