#pragma once

#include <string>

#include "game/game.hpp"

namespace civrules::import {

class SaveReader;

/// The section [script] of a Freeciv save.
struct SavedScript {
  /// A scenario's own script.
  std::string code;
  /// Assignments to the scripts' globals.
  std::string variables;
};

SavedScript read_script(SaveReader& save);
/// Runs both parts in a game whose scripts have been started.
void run_saved_script(game::Game& game, const SavedScript& script);

}  // namespace civrules::import
