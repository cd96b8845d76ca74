#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "author/lint/codes.hpp"
#include "base/report.hpp"
#include "load/sections/outline.hpp"

namespace civrules::author::lint {

using load::end_of, load::holds_requirements, load::SectionOutline, load::SourceSortKey,
    load::start_of;

/// Adds the checks' warnings to a report, at most one for each place, so that one mistake gives one
/// finding. The loader's faults count as findings too.
class LintFindings {
 public:
  explicit LintFindings(Report& report);

  /// Adds a warning, unless the place already has a finding or is not in one of the author's files.
  /// The result is valid until the next warning.
  template <class... Args>
  Diagnostic& warn(DiagnosticCode code, Span span, fmt::format_string<Args...> text,
                   Args&&... args) {
    return add(Severity::warning, code, span, fmt::format(text, std::forward<Args>(args)...));
  }
  /// As `warn`, for a fault of either severity.
  Diagnostic& add(Severity severity, DiagnosticCode code, Span span, std::string message);

  /// Whether a finding points to anything from the start of `first` to the end of `last`'s line.
  bool has_finding_in(Span first, Span last) const;
  bool has_finding_in(Span span) const { return has_finding_in(span, span); }

  /// False once there have been too many findings for hints to be worth their time.
  bool wants_hints() const;
  /// The candidate that `name` most likely misspells. Empty if none is near, or if no hints are
  /// wanted.
  std::string_view closest_spelling(std::string_view name,
                                    std::span<const std::string_view> names) const;
  /// Gives the fault the nearest candidate as its hint. False if there is none.
  bool suggest(Diagnostic& fault, std::string_view name,
               std::span<const std::string_view> names) const;
  const SourceFiles& sources() const { return report_.sources(); }

 private:
  Report& report_;
  std::set<SourceSortKey> reported_positions_;
  /// What warn() returns for a warning that it drops, so that callers can still add hints.
  Diagnostic dropped_;
};

}  // namespace civrules::author::lint
