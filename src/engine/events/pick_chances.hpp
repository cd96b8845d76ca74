#pragma once

#include <optional>
#include <vector>

#include "engine/events/targets.hpp"

namespace civrules {

/// For each candidate in order, the chance from 0 to 1 that pick_among() picks it. Nothing if so
/// many are drawn from so many unequal weights that this would take seconds.
std::optional<std::vector<double>> pick_chances(const TargetCandidates& candidates,
                                                TargetPick pick);

}  // namespace civrules
