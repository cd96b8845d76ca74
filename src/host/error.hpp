#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "base/report.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace civrules::host {

/// What was wrong with a host's call. Each is a status of the C API and an error of the service.
enum class HostErrorKind : std::uint8_t {
  bad_argument,
  unknown_name,
  unknown_id,
  out_of_range,
  /// The call is well formed, but does not fit the present state of the world.
  conflict,
  /// The call needs an empty event queue, and outcomes are waiting.
  busy,
  bad_rules,
  /// A state blob is damaged, foreign or from a later release.
  bad_state,
  /// Events fired each other without end, and were dropped.
  runaway,
  /// The answer depends on a fact that the host has not stated.
  missing_fact,
};

/// A mistake in a host's call. A function that throws one has changed nothing. The text has no
/// control characters.
class HostError : public std::runtime_error {
 public:
  template <class... Args>
  HostError(HostErrorKind kind, fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(printable(fmt::format(text, std::forward<Args>(args)...))),
        kind_(kind) {}

  HostErrorKind kind() const { return kind_; }

 private:
  HostErrorKind kind_;
};

/// Throws the first error in the report of a ruleset's loading, if there is one.
inline void throw_if_rules_have_errors(const Report& report) {
  for (const Diagnostic& fault : report.diagnostics()) {
    if (fault.severity == Severity::error) {
      throw HostError(HostErrorKind::bad_rules, "{}{}",
                      fault.span.file ? report.sources().describe(fault.span) + ": " : "",
                      fault.message);
    }
  }
}

}  // namespace civrules::host
