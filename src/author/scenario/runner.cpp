#include "author/scenario/runner.hpp"

#include <algorithm>
#include <filesystem>

#include "author/scenario/line_runner.hpp"
#include "base/files/atomic_file.hpp"
#include "base/files/side_files.hpp"
#include "base/text.hpp"
#include "game/consistency/invariants.hpp"
#include "load/files/file_finder.hpp"
#include "load/hints.hpp"

namespace civrules::author {
namespace {

namespace fs = std::filesystem;

/// Adds the folder's scenario files, at any depth. A folder that cannot be read is added in their
/// place, so that it shows as a failed test.
void add_scenarios(const fs::path& folder, std::vector<std::string>& files) {
  std::error_code failure;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
    const fs::path& path = entry.path();
    if (is_temporary(path) || is_side_file(path.filename().native())) {
      continue;
    }
    if (std::error_code ignored; !entry.is_directory(ignored)) {
      if (same_name(path.extension().native(), ".scenario")) {
        files.push_back(path);
      }
    } else if (!entry.is_symlink(ignored)) {
      add_scenarios(path, files);
    }
  }
  if (failure) {
    files.push_back(folder);
  }
}

/// Loads the game and runs the setup lines. The header lines among `test_lines` apply too.
std::optional<game::Game> run_setup(const ScenarioFile& scenario,
                                    std::span<const ScenarioLine> test_lines,
                                    const ScenarioDefaults& defaults, Report& report) {
  std::vector<ScenarioLine> lines = scenario.setup;
  lines.insert(lines.end(), test_lines.begin(), test_lines.end());
  auto game = load_starting_game(scenario, lines, defaults, report);
  if (game) {
    run_lines(scenario.setup, defaults, *game, report);
  }
  return report.has_errors() ? std::nullopt : std::move(game);
}

void run_test(const ScenarioTest& test, const ScenarioDefaults& defaults, game::Game game,
              RuleCoverage* coverage, Report& report) {
  run_lines(test.lines, defaults, game, report);
  for (std::string& broken : check_invariants(game)) {
    report.add(Severity::error, code::broken_invariant, test.span, std::move(broken))
        .hint("this is a fault in civrules itself");
  }
  if (coverage != nullptr) {
    coverage->add(game);
  }
}

const ScenarioTest* find_test(const ScenarioFile& scenario, const std::string& title, FileId file,
                              Report& report) {
  std::vector<std::string_view> titles;
  for (const ScenarioTest& test : scenario.tests) {
    if (same_name(test.title, title)) {
      return &test;
    }
    titles.emplace_back(test.title);
  }
  report.error(code::unknown_name, {file}, "no test is named \"{}\"", title).advice =
      load::choices(title, titles);
  return nullptr;
}

}  // namespace

std::vector<std::string> find_scenarios(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) {
    return {path};
  }
  std::vector<std::string> files;
  add_scenarios(path, files);
  std::ranges::sort(files);
  return files;
}

ScenarioResult run_scenario(const std::string& path, const ScenarioDefaults& defaults,
                            RuleCoverage* coverage) {
  Report setup;
  const auto source = load::open_text_file(path, setup, defaults.files);
  ScenarioFile scenario = source ? parse_scenario(source->file, setup) : ScenarioFile();
  if (source && scenario.setup.empty() && scenario.tests.empty() && !setup.has_errors()) {
    setup.error(code::syntax, {source->file}, "this scenario is empty");
  }
  const auto start = setup.has_errors() ? std::nullopt : run_setup(scenario, {}, defaults, setup);
  if (!start) {
    return {path, {{"setting up", 1, std::move(setup)}}};
  }
  if (scenario.tests.empty()) {
    scenario.tests.push_back({"setting up", scenario.setup.front().span});
  }

  // A copy of the game would lack these, so then each test runs the setup lines again.
  std::vector<std::string> left_out;
  static_cast<void>(start->scripts.saved_state(*start, &left_out));
  ScenarioResult result{path};
  for (const ScenarioTest& test : scenario.tests) {
    // The first test that is too late still begins, so that it says so.
    const bool is_late = defaults.is_past_deadline();
    // Only the first test reports the warnings of the setup lines.
    Report report = result.tests.empty() ? setup : Report();
    report.sources() = setup.sources();
    if (left_out.empty() && std::ranges::none_of(test.lines, is_header_line)) {
      run_test(test, defaults, *start, coverage, report);
    } else if (auto own_start = run_setup(scenario, test.lines, defaults, report)) {
      run_test(test, defaults, std::move(*own_start), coverage, report);
    }
    result.tests.push_back({test.title, setup.sources().place(test.span).line, std::move(report)});
    if (is_late) {
      break;
    }
  }
  return result;
}

std::optional<game::Game> play_scenario(const std::string& path,
                                        const std::optional<std::string>& title,
                                        const ScenarioDefaults& defaults, Report& report) {
  const auto source = load::open_text_file(path, report, defaults.files);
  if (!source) {
    return std::nullopt;
  }
  const ScenarioFile scenario = parse_scenario(source->file, report);
  std::vector<ScenarioLine> lines = scenario.setup;
  if (const ScenarioTest* test =
          title ? find_test(scenario, *title, source->file, report) : nullptr) {
    lines.insert(lines.end(), test->lines.begin(), test->lines.end());
  }
  std::erase_if(lines, [](const ScenarioLine& line) { return line.starts_with("expect"); });
  auto game =
      report.has_errors() ? std::nullopt : load_starting_game(scenario, lines, defaults, report);
  if (game) {
    run_lines(lines, defaults, *game, report);
  }
  return report.has_errors() ? std::nullopt : std::move(game);
}

}  // namespace civrules::author
