#pragma once

#include <string>

#include "author/simulate/report_page.hpp"
#include "author/simulate/study_statistics.hpp"
#include "base/report.hpp"
#include "cli/output/output_file.hpp"

// The text that `simulate` and `report` print: of one game, and of a whole study.

namespace civrules::cli {

std::string to_text(std::uint64_t seed, const author::SimulatedGameRecord& game, ColourMode colour);
std::string to_text(const author::StudyStatistics& statistics, ColourMode colour);

inline constexpr OutputFileKind report_page_kind{"a report of simulated games",
                                                 author::is_report_page};

}  // namespace civrules::cli
