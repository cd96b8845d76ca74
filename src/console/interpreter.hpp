#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "console/own_verbs.hpp"

// From what a player types to what is done.

namespace civrules::console {

/// Does what the line asks, or says what is wrong with it. It may pick from the menu.
void carry_out(std::string_view line, const Menu& menu, Session& session);
/// The same, for the rest of a command.
void carry_out(command::Reader reader, Session& session);

/// Such as "explore" for "x".
std::optional<std::string_view> verb_shortened_as(std::string_view word);

/// The words that may follow these finished ones.
std::vector<std::string> offers_after(std::string_view line, const Session& session);

/// Reads a command that must be for a unit. Throws a command::LineError.
Deed read_unit_order(command::Reader& reader, const Session& session);

}  // namespace civrules::console
