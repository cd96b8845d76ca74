#pragma once

#include <string>

#include "author/simulate/findings.hpp"

namespace civrules::author {

/// One HTML page with no script, which fetches nothing. The findings hold at least one trial.
std::string report_page(const Findings& findings);

}  // namespace civrules::author
