#include "author/lint/findings.hpp"

#include "base/spelling.hpp"
#include "load/files/file_system.hpp"
#include "load/hints.hpp"

namespace civrules::author::lint {

LintFindings::LintFindings(Report& report) : report_(report) {
  for (const Diagnostic& fault : report.diagnostics()) {
    // A rule that works in civrules but not in Freeciv was still loaded as its author meant it, so
    // it may be checked further.
    if (fault.code == code::not_stock_freeciv) {
      continue;
    }
    reported_positions_.insert(start_of(fault.span));
    for (const Diagnostic::RelatedPlace& other : fault.related) {
      reported_positions_.insert(start_of(other.span));
    }
  }
}

bool LintFindings::has_finding_in(Span first, Span last) const {
  const auto next = reported_positions_.lower_bound(start_of(first));
  return first.file && next != reported_positions_.end() && next->first == first.file &&
         *next <= std::max(end_of(last), end_of(sources().line_of(last)));
}

bool LintFindings::wants_hints() const {
  return load::wants_hints(report_);
}

std::string_view LintFindings::closest_spelling(std::string_view name,
                                                std::span<const std::string_view> names) const {
  return wants_hints() ? closest_name(name, names).value_or("") : "";
}

bool LintFindings::suggest(Diagnostic& fault, std::string_view name,
                           std::span<const std::string_view> names) const {
  const std::string_view near = closest_spelling(name, names);
  if (!near.empty()) {
    fault.hint("did you mean \"{}\"?", near);
  }
  return !near.empty();
}

Diagnostic& LintFindings::add(Severity severity, DiagnosticCode code, Span span,
                              std::string message) {
  const bool is_authors =
      span.file && !sources().path(span.file).starts_with(load::built_in_folder);
  if (!is_authors || !reported_positions_.insert(start_of(span)).second) {
    return dropped_ = {};
  }
  return report_.add(severity, code, span, std::move(message));
}

}  // namespace civrules::author::lint
