#include "cli/game_to_play.hpp"

#include <algorithm>
#include <array>
#include <iostream>
#include <random>

#include "cli/exit_error.hpp"
#include "cli/game_options.hpp"
#include "cli/loading.hpp"
#include "cli/output.hpp"
#include "load/names.hpp"

namespace civrules::cli {
namespace {

constexpr int players_in_a_game = 5;
constexpr std::uint64_t random_seeds = 1'000'000;

/// The nation that `--nation` names, by its adjective or its plural.
NationId chosen_nation(const Choices& choices, const Ruleset& rules) {
  const auto wanted = choices.text(option::nation);
  if (!wanted) {
    return {};
  }
  for (const NationId id : rules.nations.ids()) {
    if (same_name(rules.nations[id].name, *wanted) ||
        same_name(rules.nations[id].plural, *wanted)) {
      return id;
    }
  }
  choices.refuse(option::nation,
                 with_hint(fmt::format("{} has no nation \"{}\"", rules.name, *wanted),
                           load::choices(*wanted, rules.nations.names())));
}

game::Options options_with(const std::vector<std::string>& people, const Choices& choices) {
  const int count = static_cast<int>(people.size());
  game::Options options = game_options(choices, std::max(players_in_a_game, count));
  if (people.size() > options.seats.size()) {
    choices.refuse(option::players, fmt::format("that leaves no room for {} people", count));
  }
  for (std::size_t i = 0; i < people.size(); ++i) {
    options.seats[i] = {people[i]};
  }
  return options;
}

match::OpenedGame new_game(game::Options options, const Choices& choices) {
  store::RulesSource source{rules_request(choices)};
  Report report;
  const auto rules = match::load_and_record(source, report);
  if (!rules) {
    fail_with(report, "the rules", choices);
  }
  warn_of_misreadings(report);
  options.seats.front().nation = chosen_nation(choices, *rules);
  return {or_fail(game::new_game(rules, options)), std::move(source)};
}

/// Whether somebody at a terminal has said nothing of which game to play.
bool is_undecided(const Choices& choices) {
  constexpr std::array deciding{option::game,    option::save,   option::no_save, option::ruleset,
                                option::plugin,  option::seed,   option::players, option::size,
                                option::dialect, option::nation, option::level,   option::set};
  return is_terminal(stdin) && is_terminal(stdout) &&
         std::ranges::none_of(deciding,
                              [&](const Option& each) { return choices.is_on_command_line(each); });
}

bool agrees_to(const std::string& question) {
  while (true) {
    print(printable(question) + " [Y/n] ");
    std::string line;
    std::getline(std::cin, line);
    const std::string answer = lower_case(trim(line));
    if (std::string_view("yes").starts_with(answer) || answer == "n" || answer == "no") {
      return !answer.starts_with('n');
    }
  }
}

/// Asks whether to continue the latest game, if it opens and is not over. Returns its path on a
/// yes.
std::optional<std::string> offer_latest_game() {
  const auto path = latest_saved_game(GameKind::played);
  Report ignored;
  const auto opened = path ? match::open_game(*path, {}, ignored) : std::nullopt;
  if (!opened || opened->game.is_over()) {
    return std::nullopt;
  }
  return agrees_to(fmt::format("Go on with your last game ({}, turn {})?",
                               opened->game.rules().display_name, opened->game.turn()))
             ? path
             : std::nullopt;
}

}  // namespace

std::optional<std::string> chosen_game(const Choices& choices, GameKind kind) {
  if (choices.has(option::resume) && choices.has(option::game)) {
    choices.refuse(option::resume, "it stands in place of --game");
  }
  if (choices.has(option::save) && choices.has(option::no_save)) {
    choices.refuse(option::save, "it contradicts --no-save");
  }
  if (choices.has(option::resume)) {
    return latest_saved_game(kind);
  }
  return kind == GameKind::played && is_undecided(choices) ? offer_latest_game()
                                                           : choices.text(option::game);
}

match::OpenedGame game_to_play(const std::optional<std::string>& path,
                               const std::vector<std::string>& people, const Choices& choices,
                               std::vector<std::string>& notices) {
  game::Options options = options_with(people, choices);
  options.seed = chosen_seed(choices).value_or(std::random_device()() % random_seeds);
  if (path) {
    const bool goes_elsewhere = choices.has(option::save) || choices.has(option::no_save);
    return open_game(*path,
                     {.seed = options.seed,
                      .seats = options.seats,
                      .access = goes_elsewhere ? store::Access::read : store::Access::write},
                     choices);
  }
  if (!choices.has(option::seed)) {
    notices.push_back(fmt::format("This world is `--seed {}`.", options.seed));
  }
  return new_game(std::move(options), choices);
}

void provide_save_file(match::OpenedGame& opened, const Choices& choices, GameKind kind,
                       std::vector<std::string>& notices) {
  if (opened.file || choices.has(option::no_save)) {
    return;
  }
  if (const auto path = choices.text(option::save)) {
    or_fail(match::save_as(*path, opened));
    return;
  }
  const auto earlier = latest_saved_game(kind);
  if (const auto failure = match::save_as(path_for_new_game(opened.game, kind), opened)) {
    throw ExitError(Status::bad_input,
                    failure->reason + " Choose a file with --save, or play with --no-save.");
  }
  if (earlier) {
    notices.push_back(fmt::format("This is a new game. Your last is `--game {}`.", *earlier));
  }
}

}  // namespace civrules::cli
