#pragma once

#include <string>
#include <vector>

#include "author/scenario/header.hpp"
#include "author/scenario/results.hpp"
#include "author/scenario/rule_coverage.hpp"

namespace civrules::author {

/// For a folder, its *.scenario files at any depth, sorted bytewise. For any other path, that path.
std::vector<std::string> find_scenarios(const std::string& path);

/// Runs every test of a scenario file. A file with no tests, or whose rules or setup lines fail,
/// gives one result. `coverage` may be null.
ScenarioResult run_scenario(const std::string& path, const ScenarioDefaults& defaults,
                            RuleCoverage* coverage);

/// Returns the game as the test with that title leaves it, or as the setup leaves it if no title
/// is given. `expect` lines are ignored, and faults go to the report.
std::optional<game::Game> play_scenario(const std::string& path,
                                        const std::optional<std::string>& title,
                                        const ScenarioDefaults& defaults, Report& report);

}  // namespace civrules::author
