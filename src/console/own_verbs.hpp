#pragma once

#include <functional>
#include <span>

#include "command/reader.hpp"
#include "console/session.hpp"

namespace civrules::console {

/// What a line asks for. Reading a line changes nothing, so that completion can try one.
using Deed = std::function<void(Session& session)>;

/// A command that is the console's own, and not the game's.
struct OwnVerb {
  std::string_view name;
  std::string_view operands;
  std::string_view help;
  std::string_view topic;
  /// Reads the operands. Throws a command::LineError.
  Deed (*read)(command::Reader& reader, const Session& session);
};

std::span<const OwnVerb> own_verbs();

/// The choices for a verb of the game's that lacks its operands, such as `build`. May be empty.
Deed menu_for(std::string_view verb, const game::Subject& addressee);
/// Gives a pipe the map, which a terminal has anyway.
void print_map(Session& session);

}  // namespace civrules::console
