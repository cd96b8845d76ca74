#pragma once

#include "host/host_state.hpp"

namespace civrules::host {

/// Converts the host's facts for other rules, matching definitions by name. A fact that names what
/// those rules lack is dropped. Settings, and the part that a state blob holds, are not converted.
///
/// Throws if the rules lack the type of some unit or the terrain of some tile.
WorldFacts convert_facts(const HostState& state, const HostRules& host_rules);
/// The same for the facts that only formulas read.
FormulaFacts convert_formula_facts(const HostState& state, const HostRules& host_rules);

}  // namespace civrules::host
