#pragma once

#include "base/codes.hpp"

/// The kinds of fault that only `check` looks for.
namespace civrules::code {

inline constexpr Code missing_context{"missing-context"};
inline constexpr Code impossible{"impossible"};
inline constexpr Code redundant{"redundant"};
inline constexpr Code repeated_rule{"repeated-rule"};
inline constexpr Code unreachable{"unreachable"};
inline constexpr Code never_set{"never-set"};
inline constexpr Code unused{"unused"};
inline constexpr Code empty_range{"empty-range"};
inline constexpr Code impossible_outcome{"impossible-outcome"};
inline constexpr Code lost_at_once{"lost-at-once"};

}  // namespace civrules::code
