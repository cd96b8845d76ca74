#include <fmt/core.h>

#include "author/scenario/runner.hpp"
#include "base/utf8.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/json.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"

namespace civrules::cli {
namespace {

using enum CommandLineOption::Kind;

constexpr CommandLineOption paths{"paths", operands, "PATH", "Scenario files, or folders of them"};
constexpr CommandLineOption tap{"tap", flag, "", "Print the Test Anything Protocol"};
constexpr CommandLineOption junit{"junit", value, "FILE", "Also write the results as JUnit XML"};
constexpr CommandLineOption coverage_wanted{
    "coverage", flag, "", "List the rules and the lines of script that no test reached"};

std::vector<std::string> scenario_files(const OptionValues& args) {
  std::vector<std::string> files;
  for (const std::string& path : args.all(paths)) {
    const std::vector<std::string> found = author::find_scenarios(path);
    if (found.empty()) {
      throw ExitError(ExitStatus::bad_input,
                      fmt::format("there is no *.scenario file in {}", path));
    }
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

std::string coverage_text(const author::RuleCoverage& coverage) {
  const auto missed = coverage.missed();
  std::string text = fmt::format("{} of {} event effects, options and discoveries came to pass\n",
                                 coverage.rule_count() - missed.size(), coverage.rule_count());
  for (const author::RuleCoverage::TestedRule& rule : missed) {
    text += fmt::format("{}:{}: no test reaches {}\n", rule.file, rule.line, rule.name);
  }
  if (const int lines = coverage.scripts.line_count(); lines > 0) {
    text += fmt::format("{} of {} lines of script ran\n", lines - coverage.scripts.missed_count(),
                        lines);
  }
  for (const auto& [file, first, last] : coverage.scripts.missed()) {
    text += fmt::format("{}:{}: no test runs {}\n", file, first,
                        first == last ? "this line" : fmt::format("lines {} to {}", first, last));
  }
  return printable(text);
}

ExitStatus test(const OptionValues& args) {
  if (args.has(tap) && args.has(option::json)) {
    args.refuse(tap, "it cannot go with --json");
  }
  const OutputFile junit_file(junit, {"a JUnit file", author::is_junit}, args);
  author::RuleCoverage tally;
  author::RuleCoverage* const coverage = args.has(coverage_wanted) ? &tally : nullptr;
  const author::ScenarioDefaults defaults{rules_request(args), chosen_seed(args).value_or(0),
                                          coverage != nullptr ? &tally.scripts : nullptr};

  std::vector<author::ScenarioResult> results;
  int tests = 0;
  int failures = 0;
  for (const std::string& file : scenario_files(args)) {
    const auto& result = results.emplace_back(author::run_scenario(file, defaults, coverage));
    if (!args.has(option::json)) {
      print(args.has(tap) ? as_tap(result, tests) : as_text(result, colour_for(stdout, args)));
    }
    tests += static_cast<int>(result.tests.size());
    failures += result.failures();
  }

  const std::string gaps = coverage != nullptr ? coverage_text(tally) : "";
  if (args.has(option::json)) {
    print(to_json(results, coverage));
  } else if (args.has(tap)) {
    print(fmt::format("{}1..{}\n", author::as_tap_comment(gaps), tests));
  } else {
    print(fmt::format("{}{} passed, {} failed\n", gaps, tests - failures, failures));
  }
  if (junit_file) {
    junit_file.write(as_junit(results));
  }
  return failures > 0 ? ExitStatus::bad_input : ExitStatus::success;
}

}  // namespace

Subcommand test_subcommand() {
  return {.name = "test",
          .summary = "Run scenario tests",
          .examples =
              "Examples:\n"
              "  civrules test my-plugin/ --coverage\n"
              "  civrules test huts.scenario --tap --junit results.xml",
          .options = {paths, tap, junit, coverage_wanted, option::json},
          .run = test};
}

}  // namespace civrules::cli
