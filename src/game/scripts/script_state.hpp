#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "engine/context.hpp"
#include "rules/definitions/players_and_cities.hpp"

namespace civrules::game {

/// A function that a script has connected to a signal.
struct ScriptHandler {
  std::string signal;
  /// The name of a global, which is looked up at each call.
  std::string function;
  /// How often it has been stopped at the limit on instructions.
  int overruns = 0;

  bool operator==(const ScriptHandler&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("signal", self.signal);
    visit("function", self.function);
    visit("overruns", self.overruns);
  }
};

/// What scripts have added to one of the traits by which Freeciv's computer players differ.
struct LeaderTraitChange {
  PlayerId player;
  LeaderTrait trait{};
  int change = 0;

  static void fields(auto& self, auto& visit) {
    visit("player", self.player);
    visit("trait", self.trait);
    visit("change", self.change);
  }
};

/// The stored state of a game's scripts.
struct ScriptState {
  /// Their variables and functions, as ScriptInterpreter::save() last wrote them.
  std::string variables;
  /// In the order in which they are called.
  std::vector<ScriptHandler> handlers;
  RandomStream random;
  std::vector<LeaderTraitChange> trait_changes;
  /// How many calls have ended in an error.
  int error_count = 0;

  static void fields(auto& self, auto& visit) {
    visit("variables", self.variables);
    visit("handlers", self.handlers);
    visit("random", self.random);
    visit("trait_changes", self.trait_changes);
    visit("error_count", self.error_count);
  }
};

}  // namespace civrules::game
