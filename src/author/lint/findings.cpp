#include "author/lint/findings.hpp"

#include "base/spelling.hpp"
#include "load/name_lookup.hpp"
#include "load/with_syntax.hpp"

namespace civrules::author::lint {

Findings::Findings(Report& report) : report_(report) {
  for (const Diagnostic& fault : report.diagnostics()) {
    // What works here and not in Freeciv is still read as its author meant it.
    if (fault.code == code::not_stock_freeciv) {
      continue;
    }
    places_.insert(start_of(fault.span));
    for (const Diagnostic::RelatedPlace& other : fault.related) {
      places_.insert(start_of(other.span));
    }
  }
}

bool Findings::touch(Span first, Span last) const {
  const auto next = places_.lower_bound(start_of(first));
  return first.file && next != places_.end() && next->first == first.file &&
         *next <= std::max(end_of(last), end_of(sources().line_of(last)));
}

std::string_view Findings::nearest(std::string_view name,
                                   std::span<const std::string_view> names) const {
  return load::wants_hints(report_) ? closest_name(name, names).value_or("") : "";
}

bool Findings::suggest(Diagnostic& fault, std::string_view name,
                       std::span<const std::string_view> names) const {
  const std::string_view near = nearest(name, names);
  if (!near.empty()) {
    fault.hint("did you mean \"{}\"?", near);
  }
  return !near.empty();
}

Diagnostic& Findings::add(DiagnosticCode code, Span span, std::string message) {
  const bool is_authors =
      span.file && !sources().path(span.file).starts_with(load::built_in_folder);
  if (!is_authors || !places_.insert(start_of(span)).second) {
    return dropped_ = {};
  }
  return report_.add(Severity::warning, code, span, std::move(message));
}

}  // namespace civrules::author::lint
