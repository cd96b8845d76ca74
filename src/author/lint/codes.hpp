#pragma once

#include "base/codes.hpp"

/// The kinds of fault that only `check` looks for.
namespace civrules::code {

inline constexpr DiagnosticCode missing_context{"missing-context"};
inline constexpr DiagnosticCode impossible{"impossible"};
inline constexpr DiagnosticCode redundant{"redundant"};
inline constexpr DiagnosticCode repeated_rule{"repeated-rule"};
inline constexpr DiagnosticCode unreachable{"unreachable"};
inline constexpr DiagnosticCode never_set{"never-set"};
inline constexpr DiagnosticCode unused{"unused"};
inline constexpr DiagnosticCode empty_range{"empty-range"};
inline constexpr DiagnosticCode impossible_outcome{"impossible-outcome"};
inline constexpr DiagnosticCode lost_at_once{"lost-at-once"};

}  // namespace civrules::code
