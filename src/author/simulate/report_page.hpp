#pragma once

#include <string>
#include <string_view>

#include "author/simulate/findings.hpp"

namespace civrules::author {

/// One HTML page with no script, which fetches nothing. The findings hold at least one trial.
std::string report_page(const Findings& findings);
/// Whether a file that begins so is such a page.
bool is_report_page(std::string_view start);

}  // namespace civrules::author
