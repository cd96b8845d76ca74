#pragma once

#include <memory>
#include <vector>

#include "game/game.hpp"

// A ruleset's Lua, run in a game. docs/scripts.md says how it differs from Freeciv's.

namespace civrules::script {

/// The ScriptInterpreterFactory for Lua.
std::unique_ptr<game::ScriptInterpreter> make_interpreter(game::Game& game);

/// Lets the game run Lua, and runs its ruleset's files if it is a new game.
void start(game::Game& game);

/// The lines of one of the ruleset's files that hold code inside a function, in order. The list is
/// empty if the file does not compile.
std::vector<int> lines_in_functions(const game::Game& game, const ScriptFile& file);

}  // namespace civrules::script
