#pragma once

#include <string>

#include "author/scenario/coverage.hpp"
#include "author/scenario/results.hpp"
#include "author/simulate/outcome.hpp"
#include "base/report.hpp"
#include "cli/summary.hpp"

// Every result's JSON form: one line of valid UTF-8, with its line feed.

namespace civrules::cli {

std::string to_json(const Report& report);
std::string to_json(const Summary& summary);
/// `coverage` may be null.
std::string to_json(std::span<const author::ScenarioResult> results,
                    const author::Coverage* coverage);
std::string to_json(const author::GameOutcome& outcome);

}  // namespace civrules::cli
