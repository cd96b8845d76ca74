#pragma once

#include "rules/settings.hpp"

namespace civrules {

/// The part of the setting `topology` that is the setting `wrap` from Freeciv 3.2.
inline constexpr int wrap_bits =
    1 << index_of(TopologyFlag::wrap_x) | 1 << index_of(TopologyFlag::wrap_y);

}  // namespace civrules
