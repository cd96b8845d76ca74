#pragma once

#include <array>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "base/random.hpp"
#include "base/report.hpp"

namespace civrules::testing {

/// Each fault as "file:line:column code", with a "?" after the code of a warning.
inline std::string faults_of(const Report& report) {
  std::string text;
  for (const Diagnostic& fault : report.diagnostics()) {
    text +=
        fmt::format("{}{} {}{}", text.empty() ? "" : "; ", report.sources().describe(fault.span),
                    fault.code.name, fault.severity == Severity::warning ? "?" : "");
  }
  return text;
}

/// The text after a few slips of the kinds that typing and copying make.
inline std::string mutated(std::string text, RandomStream& random) {
  constexpr auto scraps = std::to_array<std::string_view>(
      {"\"",   "'",    "$",    "*",     ",",    "=",  "{",  "}", "[", "]",
       "(",    ")",    ":",    ";",     "\\",   "\n", "\r", "-", "0", "99999999999999999999",
       "\xC3", "\xFF", "TRUE", "[NOT]", "[OR]", "_(", "\\u"});
  for (int slips = 1 + random.below(3); slips > 0 && !text.empty(); --slips) {
    const auto at = static_cast<std::size_t>(random.below(text.size()));
    const auto length = static_cast<std::size_t>(1 + random.below(random.chance(80) ? 3 : 60));
    const std::string elsewhere =
        text.substr(static_cast<std::size_t>(random.below(text.size())), length);
    switch (random.below(4)) {
      case 0: text.erase(at, length); break;
      case 1: text.insert(at, random.pick(scraps)); break;
      case 2: text.replace(at, 1, random.pick(scraps)); break;
      default: text.insert(at, elsewhere); break;
    }
  }
  return text;
}

/// Whether every fault has a reason, and a place within its file.
inline bool is_well_formed(const Report& report) {
  for (const Diagnostic& fault : report.diagnostics()) {
    const Span span = fault.span;
    if (fault.message.empty() ||
        std::size_t{span.offset} + span.length > report.sources().text(span.file).size()) {
      return false;
    }
  }
  return report.diagnostics().empty() || !render(report).empty();
}

}  // namespace civrules::testing
