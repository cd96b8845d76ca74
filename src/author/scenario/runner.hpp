#pragma once

#include <string>
#include <vector>

#include "author/scenario/coverage.hpp"
#include "author/scenario/results.hpp"
#include "author/scenario/stage.hpp"

namespace civrules::author {

/// The path itself, or the *.scenario files at any depth of a folder, in byte order.
std::vector<std::string> find_scenarios(const std::string& path);

/// A file with no tests is one test. So is a file whose rules or first lines fail. `coverage` may
/// be null.
ScenarioResult run_scenario(const std::string& path, const ScenarioDefaults& defaults,
                            Coverage* coverage);

/// The game at the end of the test with that title, or else before any test. Expectations are
/// passed over, and faults go to the report.
std::optional<game::Game> play_scenario(const std::string& path,
                                        const std::optional<std::string>& title,
                                        const ScenarioDefaults& defaults, Report& report);

}  // namespace civrules::author
