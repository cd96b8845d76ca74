#pragma once

#include <string>
#include <string_view>

#include "game/game.hpp"
#include "script/lua/sandbox.hpp"

// A script's error as a warning of the game.

namespace civrules::script {

/// Null if the chunk is none of the ruleset's files.
const ScriptFile* file_of_chunk(const Ruleset& rules, std::string_view chunk);

/// Counts the error, and warns of it unless one has come from the same place before. `within` is a
/// phrase for what was running, or empty. With `is_repeatable` it always warns.
void report_error(game::Game& game, const LuaError& error, std::string_view within,
                  bool is_repeatable = false);
void report_handler_error(game::Game& game, const LuaError& error, std::string_view signal,
                          std::string_view function);
void report_disconnection(game::Game& game, std::string_view signal, std::string_view function,
                          int overruns);

}  // namespace civrules::script
