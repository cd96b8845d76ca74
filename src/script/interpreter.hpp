#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

// A ruleset's Lua, run in a game. docs/scripts.md says how it differs from Freeciv's.

namespace civrules::script {

/// Lets the game run Lua, and runs its ruleset's files if it is a new game.
void start(game::Game& game);

/// What Lua calls the file, such as "script.lua" or "my-plugin/script.lua". It has no more of the
/// path, since a script can read it in an error, and must act alike wherever its files are.
std::string chunk_name(const Ruleset& rules, const ScriptFile& file);

/// The lines of one of the ruleset's files that hold code inside a function, in order. The list is
/// empty if the file does not compile.
std::vector<int> lines_in_functions(const game::Game& game, const ScriptFile& file);

}  // namespace civrules::script
