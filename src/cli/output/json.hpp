#pragma once

#include <string>

#include "author/scenario/results.hpp"
#include "author/scenario/rule_coverage.hpp"
#include "base/report.hpp"
#include "cli/output/ruleset_summary.hpp"

// The JSON form of each subcommand's result: one line of valid UTF-8, ending in a line feed.

namespace civrules {
struct Ruleset;
}
namespace civrules::author {
struct RuleChange;
struct StudyTrial;
class StudyStatistics;
struct DiscoveryOdds;
struct EventOdds;
struct TargetOdds;
}  // namespace civrules::author
namespace civrules::command {
struct Explanation;
}

namespace civrules::cli {

std::string to_json(const Report& report);
std::string to_json(const RulesetSummary& summary);
/// `coverage` may be null.
std::string to_json(std::span<const author::ScenarioResult> results,
                    const author::RuleCoverage* coverage);
std::string to_json(const command::Explanation& explanation, const Ruleset& rules);
std::string to_json(const author::EventOdds& odds, const Ruleset& rules);
std::string to_json(const author::TargetOdds& odds, const Ruleset& rules);
std::string to_json(const author::DiscoveryOdds& odds);
std::string to_json(const std::vector<author::RuleChange>& changes);
/// One line for each game of the trial.
std::string to_json(const author::StudyTrial& trial);
std::string to_json(const author::StudyStatistics& statistics);

}  // namespace civrules::cli
