#include "author/lint/logic/contradiction_reports.hpp"

namespace civrules::author::lint {

RequirementConstraints without_reported(RequirementConstraints constraints,
                                        const LintFindings& findings) {
  std::erase_if(constraints, [&](const RequirementConstraint& constraint) {
    return findings.has_finding_in(constraint.span);
  });
  return constraints;
}

std::vector<RequirementConstraints> without_reported(
    std::vector<RequirementConstraints> alternatives, const LintFindings& findings) {
  for (RequirementConstraints& alternative : alternatives) {
    alternative = without_reported(std::move(alternative), findings);
  }
  return alternatives;
}

void report_contradictions(const Ruleset& rules, std::span<const Contradiction> contradictions,
                           DiagnosticCode code, std::string_view consequence,
                           LintFindings& findings) {
  if (contradictions.empty()) {
    return;
  }
  const Contradiction& contradiction = contradictions.front();
  const Span place = contradiction.constraints.back().span;
  Diagnostic& fault = findings.warn(
      code, place, "{}{}, so {}", describe(rules, contradiction),
      contradictions.size() > 1 ? ", and the alternatives fail too" : "", consequence);
  for (const RequirementConstraint& constraint : contradiction.constraints) {
    if (constraint.span.file && constraint.span != place) {
      fault.also(constraint.span, "it clashes with this");
    }
  }
  if (contradiction.cause.file) {
    fault.also(contradiction.cause, "because of this");
  }
}

}  // namespace civrules::author::lint
