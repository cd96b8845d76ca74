#pragma once

#include <string>
#include <string_view>

#include "host/host_state.hpp"

// A state blob saves the part of a game that the engine keeps, and that a host cannot set again
// from its own save: variables, discoveries, dice, open choices, delayed outcomes, and the techs
// and wonders there have been. It refers to things by name and by the host's ids, so that it still
// loads after the rules are edited. docs/embedding.md has the format.

namespace civrules::host {

std::string write_blob(const HostState& state);

/// Replaces the engine's part of the state. Returns how many entries were dropped because the rules
/// lack their names. No event may be waiting. Throws if the blob is damaged or has an unknown id.
int read_blob(HostState& state, std::string_view blob);

/// The same, but the state also switches to the rules `host_rules`, and to `facts` in place of its
/// own. The part of `facts` that the blob replaces is ignored.
int read_blob(HostState& state, std::string_view blob, std::shared_ptr<const HostRules> host_rules,
              WorldFacts facts);

}  // namespace civrules::host
