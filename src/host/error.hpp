#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "base/report.hpp"
#include "base/text.hpp"

namespace civrules::host {

enum class Fault : std::uint8_t {
  bad_argument,
  unknown_name,
  unknown_id,
  out_of_range,
  /// The request is sound, but not in this world as it is.
  conflict,
  /// Outcomes are waiting.
  busy,
  bad_rules,
  bad_state,
  runaway,
};

/// A host's mistake. Whatever throws one has changed nothing. Its text is printable.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  Error(Fault fault, fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(printable(fmt::format(text, std::forward<Args>(args)...))),
        fault_(fault) {}

  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

/// Throws the first error that loading some rules has found, if there is one.
inline void require_sound_rules(const Report& report) {
  for (const Diagnostic& fault : report.diagnostics()) {
    if (fault.severity == Severity::error) {
      throw Error(Fault::bad_rules, "{}{}",
                  fault.span.file ? report.sources().describe(fault.span) + ": " : "",
                  fault.message);
    }
  }
}

}  // namespace civrules::host
