#include "author/lint/logic/contradiction_reports.hpp"

namespace civrules::author::lint {

Constraints without_reported(Constraints constraints, const Findings& findings) {
  std::erase_if(constraints, [&](const Constraint& constraint) {
    return findings.has_finding_in(constraint.span);
  });
  return constraints;
}

std::vector<Constraints> without_reported(std::vector<Constraints> alternatives,
                                          const Findings& findings) {
  for (Constraints& alternative : alternatives) {
    alternative = without_reported(std::move(alternative), findings);
  }
  return alternatives;
}

void report_contradictions(const Ruleset& rules, std::span<const Contradiction> contradictions,
                           DiagnosticCode code, std::string_view consequence, Findings& findings) {
  if (contradictions.empty()) {
    return;
  }
  const Contradiction& contradiction = contradictions.front();
  const Span place = contradiction.constraints.back().span;
  Diagnostic& fault = findings.warn(
      code, place, "{}{}, so {}", describe(rules, contradiction),
      contradictions.size() > 1 ? ", and the alternatives fail too" : "", consequence);
  for (const Constraint& constraint : contradiction.constraints) {
    if (constraint.span.file && constraint.span != place) {
      fault.also(constraint.span, "it clashes with this");
    }
  }
  if (contradiction.cause.file) {
    fault.also(contradiction.cause, "because of this");
  }
}

}  // namespace civrules::author::lint
