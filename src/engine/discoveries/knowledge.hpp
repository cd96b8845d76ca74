#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "engine/world.hpp"

namespace civrules {

/// The value, in hundredths, that a knowledge of the city's has after `days` more. It drifts
/// toward its limit where the surroundings support it, and toward 0 where they do not.
int drifted_value(const World& world, CityId city, CityKnowledgeId knowledge, std::int64_t days,
                  RandomStream& random);

}  // namespace civrules
