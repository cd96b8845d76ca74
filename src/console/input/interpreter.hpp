#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "console/input/console_verbs.hpp"

// Parses and runs the lines that a player types.

namespace civrules::console {

/// Runs the line, which may be a choice from `menu`, or shows what is wrong with it.
void interpret(std::string_view line, const Menu& menu, ConsoleSession& session);
/// Runs the command that remains in the reader, or shows what is wrong with it.
void interpret(command::WordReader reader, ConsoleSession& session);

/// Expands an abbreviation or alias, such as "x" to "explore".
std::optional<std::string_view> expand_short_form(std::string_view word);

/// For completion: the words that may follow `line`, which has only finished words.
std::vector<std::string> completions_after(std::string_view line, const ConsoleSession& session);

/// Reads a command that must be for a unit. Throws a command::CommandParseError.
SessionAction read_unit_order(command::WordReader& reader, const ConsoleSession& session);

}  // namespace civrules::console
