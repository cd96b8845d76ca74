#pragma once

#include "host/state.hpp"

namespace civrules::host {

/// The host's facts under other rules, with definitions matched by name. A fact that names what
/// those rules lack is dropped. Settings, and the engine's part, are left as they were.
///
/// Throws if the rules lack the type of some unit or the terrain of some tile.
Facts translate_facts(const State& state, const Rulebook& book);

}  // namespace civrules::host
