#pragma once

#include "author/lint/findings.hpp"
#include "author/lint/reasoner.hpp"

namespace civrules::author::lint {

/// Leaves out the claims that already have a finding, as they may not say what was meant.
Claims without_faulty(Claims claims, const Findings& findings);
std::vector<Claims> without_faulty(std::vector<Claims> ways, const Findings& findings);

/// Says why, and then what follows. It stands at the last claim of the first clash, and also points
/// to the others. Does nothing if there is no clash.
void report_clashes(const Ruleset& rules, std::span<const Clash> clashes, DiagnosticCode code,
                    std::string_view consequence, Findings& findings);

}  // namespace civrules::author::lint
