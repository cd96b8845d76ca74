#pragma once

#include <string>
#include <string_view>

#include "author/simulate/study_statistics.hpp"

namespace civrules::author {

/// The study's report as one self-contained HTML page without scripts. There must be at least one
/// trial.
std::string report_page(const StudyStatistics& statistics);
/// Whether a file that begins with `start` was written by report_page().
bool is_report_page(std::string_view start);

}  // namespace civrules::author
