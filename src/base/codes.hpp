#pragma once

#include <string_view>

namespace civrules {

/// The stable name of a kind of diagnostic. Scripts match on these, so none is ever renamed.
struct Code {
  std::string_view name;

  bool operator==(const Code&) const = default;
};

namespace code {

// Files
inline constexpr Code missing_file{"missing-file"};
inline constexpr Code unreadable_file{"unreadable-file"};
inline constexpr Code unread_file{"unread-file"};
inline constexpr Code forbidden_path{"forbidden-path"};
inline constexpr Code include_cycle{"include-cycle"};
inline constexpr Code encoding{"encoding"};
inline constexpr Code limit_exceeded{"limit-exceeded"};
inline constexpr Code unsupported_version{"unsupported-version"};
inline constexpr Code damaged_save{"damaged-save"};

// Text
inline constexpr Code syntax{"syntax"};
inline constexpr Code duplicate{"duplicate"};
inline constexpr Code dropped_value{"dropped-value"};
inline constexpr Code lost_negation{"lost-negation"};
inline constexpr Code not_stock_freeciv{"not-stock-freeciv"};

// Meaning
inline constexpr Code missing_key{"missing-key"};
inline constexpr Code unknown_section{"unknown-section"};
inline constexpr Code unknown_key{"unknown-key"};
inline constexpr Code unknown_name{"unknown-name"};
inline constexpr Code wrong_type{"wrong-type"};
inline constexpr Code bad_value{"bad-value"};
inline constexpr Code bad_range{"bad-range"};
inline constexpr Code contradiction{"contradiction"};
inline constexpr Code self_reference{"self-reference"};
inline constexpr Code incomplete_rules{"incomplete-rules"};

// Export
inline constexpr Code not_exportable{"not-exportable"};

// Scenarios and play
inline constexpr Code bad_command{"bad-command"};
inline constexpr Code refused{"refused"};
inline constexpr Code failed_expectation{"failed-expectation"};
inline constexpr Code broken_invariant{"broken-invariant"};
inline constexpr Code event_loop{"event-loop"};

}  // namespace code
}  // namespace civrules
