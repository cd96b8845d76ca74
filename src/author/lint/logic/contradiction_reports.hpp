#pragma once

#include "author/lint/findings.hpp"
#include "author/lint/logic/prover.hpp"

namespace civrules::author::lint {

/// Removes the constraints that already have a finding, as they may not say what the author meant.
RequirementConstraints without_reported(RequirementConstraints constraints,
                                        const LintFindings& findings);
std::vector<RequirementConstraints> without_reported(
    std::vector<RequirementConstraints> alternatives, const LintFindings& findings);

/// Warns of the first contradiction, giving its reason and then the `consequence`. The warning is
/// placed at its last constraint, and also points to the others. Does nothing if there is no
/// contradiction.
void report_contradictions(const Ruleset& rules, std::span<const Contradiction> contradictions,
                           DiagnosticCode code, std::string_view consequence,
                           LintFindings& findings);

}  // namespace civrules::author::lint
