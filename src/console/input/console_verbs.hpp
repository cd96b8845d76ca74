#pragma once

#include <functional>
#include <span>

#include "command/word_reader.hpp"
#include "console/session/session.hpp"

namespace civrules::console {

/// The effect of a parsed line, to be run later. Parsing changes nothing, so completion can use it
/// too.
using SessionAction = std::function<void(ConsoleSession& session)>;

/// A command that the console handles itself, as opposed to one of the game's.
struct ConsoleVerb {
  std::string_view name;
  std::string_view operands;
  std::string_view help;
  std::string_view topic;
  /// Parses the operands. Throws a command::CommandParseError.
  SessionAction (*read)(command::WordReader& reader, const ConsoleSession& session);
};

std::span<const ConsoleVerb> console_verbs();

/// Shows the choices for a game verb that was typed without operands, such as `build`. Returns an
/// empty function if the verb has no menu.
SessionAction menu_for(std::string_view verb, const game::CommandSubject& addressee);

}  // namespace civrules::console
