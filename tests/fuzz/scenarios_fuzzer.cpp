#include <algorithm>
#include <regex>

#include "author/scenario/header.hpp"
#include "author/scenario/line_runner.hpp"
#include "fuzz/support.hpp"

namespace civrules::fuzz {
namespace {

/// Loading would take nearly all the time, so each ruleset is loaded once, whatever the header
/// lines say.
game::Game empty_game(const std::string& ruleset) {
  Report report;
  auto game = author::load_starting_game({}, {},
                                         {.rules = {.ruleset = ruleset,
                                                    .data_path = load::default_data_path(),
                                                    .own_folders = {source_folder() + "/rulesets"},
                                                    .stock_plugins = true}},
                                         report);
  insist(game.has_value(), render(report));
  return std::move(*game);
}

/// A vast map or many turns are allowed, but slow.
bool asks_much(const author::ScenarioLine& line) {
  static const std::regex large_number("[0-9]{3}");
  return (line.starts_with("map") || line.starts_with("end")) &&
         std::ranges::any_of(line.words, [](const command::CommandWord& word) {
           return std::regex_search(word.text, large_number);
         });
}

}  // namespace

/// A scenario file. Its tests run one after another on the same game.
void try_input(std::string_view input) {
  static const game::Game hearth = empty_game("hearth");
  static const game::Game classic = empty_game("classic");
  static const game::Game civ2civ3 = empty_game("civ2civ3");
  const auto names = [&](std::string_view text) { return input.find(text) != input.npos; };
  game::Game game = names("ruleset classic") ? classic : names("ruleset civ") ? civ2civ3 : hearth;

  Report report;
  const author::ScenarioFile scenario =
      author::parse_scenario(report.sources().add("s.scenario", std::string(input)), report);
  const auto run_each = [&](const std::vector<author::ScenarioLine>& lines) {
    // One at a time, so as to go on after a refusal.
    for (const author::ScenarioLine& line : lines) {
      if (!asks_much(line)) {
        author::run_lines({&line, 1}, {}, game, report);
      }
    }
  };
  run_each(scenario.setup);
  for (const author::ScenarioTest& test : scenario.tests) {
    run_each(test.lines);
  }
  render(report);
  insist_on_invariants(game);
}

}  // namespace civrules::fuzz
