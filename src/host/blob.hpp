#pragma once

#include <string>
#include <string_view>

#include "host/state.hpp"

// The part of a game that the engine makes and a host cannot state again: variables, discoveries,
// dice and history. It goes by names and the host's ids, so it fits edited rules.
// docs/embedding.md has the format.

namespace civrules::host {

std::string write_blob(const State& state);

/// Replaces the engine's part of the state, and says how many entries it dropped because the rules
/// lack their names. No event is waiting. Throws at a damaged blob, or an id that the state lacks.
int read_blob(State& state, std::string_view blob);

/// The same, but the state takes on `book`, and `facts` in place of its own. Of those, the engine's
/// part is not read.
int read_blob(State& state, std::string_view blob, std::shared_ptr<const Rulebook> book,
              Facts facts);

}  // namespace civrules::host
