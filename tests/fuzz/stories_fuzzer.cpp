#include <fmt/core.h>

#include "author/lint/lint.hpp"
#include "author/scenario/line_runner.hpp"
#include "command/story_explanation.hpp"
#include "fuzz/support.hpp"
#include "game/execute.hpp"
#include "game/outcome/choices.hpp"
#include "game/state_check.hpp"
#include "match/new_game.hpp"

namespace civrules::fuzz {
namespace {

/// The least that can be played. It loads in a fraction of the time that Hearth takes.
constexpr std::string_view playable_rules = R"(
[civstyle]
init_city_radius_sq = 5
[governments]
during_revolution = "Chiefs"
[nation_folk]
name = "Folk"
[specialist_idler]
name = "Idler"
[unitclass_land]
name = "Land"
[unit_guard]
name = "Guard"
class = "Land"
hitpoints = 10
move_rate = 1
roles = "FirstBuild", "Partisan", "Hut", "Barbarian"
[terrain_field]
name = "Field"
food = 2
native_to = "Land"
)";

constexpr std::string_view opening = R"(
map 8x8 Field
player Ada
player Bo ai hard
city Ash Ada 1,1 4
city Elm Ada 4,1
city Oak Bo 4,5 2
unit ours Ada Guard 1,1
unit theirs Bo Guard 2,4
set Ada gold 100
)";

void run(std::string_view lines, game::Game& game, Report& report) {
  const FileId file = report.sources().add("s.scenario", std::string(lines));
  author::run_lines(author::parse_scenario(file, report).setup, {}, game, report);
}

void fire_each_event(game::Game& game) {
  for (const EventId event : game.rules().events.ids()) {
    for (const std::string_view subject : {"Ash against Bo", "ours against Bo"}) {
      Report ignored;
      run(fmt::format("fire \"{}\" {}", game.rules().events[event].name, subject), game, ignored);
    }
  }
}

/// Takes a different option of each, and leaves every fourth to its default.
void answer_choices(game::Game& game, PlayerId player) {
  for (const OfferedChoice& choice : open_choices(game, player)) {
    if (choice.number % 4 != 0) {
      const OfferedOption& option = choice.options.at(choice.number % choice.options.size());
      static_cast<void>(
          execute(game, player, game::Choose{option.id, static_cast<int>(choice.number)}));
    }
  }
}

}  // namespace

/// A plugin with targets, choices, delays and formulas, which is checked, explained and played.
void try_input(std::string_view input) {
  load::RecordedFiles disk = small_ruleset_files();
  disk.files["data/few/play.ruleset"] = playable_rules;
  disk.files["data/p.ruleset"] = input;
  load::FileSystem files(disk);
  const author::lint::CheckedRules checked =
      author::lint::check({.ruleset = "data/few", .plugins = {"data/p.ruleset"}}, files, {});
  const std::string faults = render(checked.report);
  insist(!input.empty() || !checked.report.has_errors(), faults);
  if (checked.report.has_errors()) {
    return;
  }
  auto game = match::empty_game(checked.loaded.rules, 1, nullptr);
  Report report;
  if (game) {
    run(opening, *game, report);
  }
  // libFuzzer tries the empty input first, so a fault in the opening cannot go unseen.
  insist(!input.empty() || (game && !report.has_errors()),
         game ? render(report) : game.error().reason);
  if (!game || report.has_errors()) {
    return;
  }
  const PlayerId person = game->world.players().front();
  for (const OutcomeId outcome : game->rules().outcomes.ids()) {
    command::evaluate_story(*game, outcome, World::context(person));
  }
  fire_each_event(*game);
  for (int turn = 0; turn < 3; ++turn) {
    answer_choices(*game, person);
    run("end", *game, report);
  }
  insist_on_invariants(*game);
  const auto fault = game::find_state_fault(*game);
  insist(!fault, "a save of this game would not open: " + fault.value_or(""));
}

}  // namespace civrules::fuzz
