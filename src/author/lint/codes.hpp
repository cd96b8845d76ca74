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
inline constexpr DiagnosticCode no_open_option{"no-open-option"};
inline constexpr DiagnosticCode lost_at_once{"lost-at-once"};

// Lua
inline constexpr DiagnosticCode bad_call{"bad-call"};
inline constexpr DiagnosticCode misplaced_not{"misplaced-not"};
inline constexpr DiagnosticCode ignored_assignment{"ignored-assignment"};
inline constexpr DiagnosticCode lost_state{"lost-state"};

}  // namespace civrules::code
