#pragma once

#include "author/lint/findings.hpp"
#include "author/lint/logic/prover.hpp"

namespace civrules::author::lint {

/// Removes the constraints that already have a finding, as they may not say what the author meant.
Constraints without_reported(Constraints constraints, const Findings& findings);
std::vector<Constraints> without_reported(std::vector<Constraints> alternatives,
                                          const Findings& findings);

/// Warns of the first contradiction, giving its reason and then the `consequence`. The warning is
/// placed at its last constraint, and also points to the others. Does nothing if there is no
/// contradiction.
void report_contradictions(const Ruleset& rules, std::span<const Contradiction> contradictions,
                           DiagnosticCode code, std::string_view consequence, Findings& findings);

}  // namespace civrules::author::lint
