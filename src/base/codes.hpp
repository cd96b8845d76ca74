#pragma once

#include <string_view>

namespace civrules {

/// The stable name of a kind of diagnostic. Scripts match on these, so none is ever renamed.
struct DiagnosticCode {
  std::string_view name;

  bool operator==(const DiagnosticCode&) const = default;
};

namespace code {

// Files
inline constexpr DiagnosticCode missing_file{"missing-file"};
inline constexpr DiagnosticCode unreadable_file{"unreadable-file"};
inline constexpr DiagnosticCode unread_file{"unread-file"};
inline constexpr DiagnosticCode forbidden_path{"forbidden-path"};
inline constexpr DiagnosticCode include_cycle{"include-cycle"};
inline constexpr DiagnosticCode encoding{"encoding"};
inline constexpr DiagnosticCode limit_exceeded{"limit-exceeded"};
inline constexpr DiagnosticCode unsupported_version{"unsupported-version"};
inline constexpr DiagnosticCode damaged_save{"damaged-save"};

// Text
inline constexpr DiagnosticCode syntax{"syntax"};
inline constexpr DiagnosticCode duplicate{"duplicate"};
inline constexpr DiagnosticCode dropped_value{"dropped-value"};
inline constexpr DiagnosticCode lost_negation{"lost-negation"};
inline constexpr DiagnosticCode not_stock_freeciv{"not-stock-freeciv"};

// Meaning
inline constexpr DiagnosticCode missing_key{"missing-key"};
inline constexpr DiagnosticCode unknown_section{"unknown-section"};
inline constexpr DiagnosticCode unknown_key{"unknown-key"};
inline constexpr DiagnosticCode unknown_name{"unknown-name"};
inline constexpr DiagnosticCode wrong_type{"wrong-type"};
inline constexpr DiagnosticCode bad_value{"bad-value"};
inline constexpr DiagnosticCode bad_range{"bad-range"};
inline constexpr DiagnosticCode contradiction{"contradiction"};
inline constexpr DiagnosticCode self_reference{"self-reference"};
inline constexpr DiagnosticCode incomplete_rules{"incomplete-rules"};

// Export
inline constexpr DiagnosticCode not_exportable{"not-exportable"};

// Scenarios and play
inline constexpr DiagnosticCode bad_command{"bad-command"};
inline constexpr DiagnosticCode refused{"refused"};
inline constexpr DiagnosticCode failed_expectation{"failed-expectation"};
inline constexpr DiagnosticCode broken_invariant{"broken-invariant"};
inline constexpr DiagnosticCode event_loop{"event-loop"};
inline constexpr DiagnosticCode script_error{"script-error"};
inline constexpr DiagnosticCode unsaved_script_state{"unsaved-script-state"};

// Hosts
inline constexpr DiagnosticCode unkept_fact{"unkept-fact"};

}  // namespace code
}  // namespace civrules
