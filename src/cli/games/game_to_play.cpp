#include "cli/games/game_to_play.hpp"

#include <algorithm>
#include <array>
#include <iostream>
#include <random>

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "cli/exit_error.hpp"
#include "cli/games/loading.hpp"
#include "cli/options/game_options.hpp"
#include "cli/output/standard_streams.hpp"
#include "load/hints.hpp"
#include "match/new_game.hpp"

namespace civrules::cli {
namespace {

constexpr int players_in_a_game = 5;
constexpr std::uint64_t random_seeds = 1'000'000;

/// The nation that `--nation` names, by its adjective or its plural.
NationId chosen_nation(const OptionValues& args, const Ruleset& rules) {
  const auto wanted = args.text(option::nation);
  if (!wanted) {
    return {};
  }
  for (const NationId id : rules.nations.ids()) {
    if (same_name(rules.nations[id].name, *wanted) ||
        same_name(rules.nations[id].plural, *wanted)) {
      return id;
    }
  }
  args.refuse(option::nation, with_hint(fmt::format("{} has no nation \"{}\"", rules.name, *wanted),
                                        load::choices(*wanted, rules.nations.names())));
}

game::NewGameOptions options_with(const std::vector<std::string>& people, const OptionValues& args,
                                  int default_players) {
  const int count = static_cast<int>(people.size());
  game::NewGameOptions options = game_options(args, std::max(default_players, count));
  if (people.size() > options.players.size()) {
    args.refuse(option::players, fmt::format("that leaves no room for {} people", count));
  }
  for (std::size_t i = 0; i < people.size(); ++i) {
    options.players[i] = {people[i]};
  }
  return options;
}

/// The setting `aifill`, unless it leaves nobody to play against.
int usual_player_count(const Ruleset& rules, const game::NewGameOptions& options) {
  Settings settings = rules.settings;
  for (const auto& [name, value] : options.settings) {
    if (find_setting(name) == Setting::aifill) {
      settings.set(Setting::aifill, parse_setting(Setting::aifill, value).value_or(0));
    }
  }
  return settings[Setting::aifill] > 1 ? settings[Setting::aifill] : players_in_a_game;
}

match::OpenedGame new_game(game::NewGameOptions options, const std::vector<std::string>& people,
                           const OptionValues& args) {
  store::RulesSource source{rules_request(args)};
  Report report;
  const auto rules = match::load_and_record(source, report);
  if (!rules) {
    fail_with_report(report, "the rules", args);
  }
  warn_of_misreadings(report);
  options.players = options_with(people, args, usual_player_count(*rules, options)).players;
  options.players.front().nation = chosen_nation(args, *rules);
  return {or_fail(match::new_game(rules, options)), std::move(source)};
}

/// Whether somebody at a terminal has said nothing of which game to play.
bool is_undecided(const OptionValues& args) {
  constexpr std::array deciding{option::game,    option::save,   option::no_save, option::ruleset,
                                option::plugin,  option::seed,   option::players, option::size,
                                option::dialect, option::nation, option::level,   option::set};
  return is_terminal(stdin) && is_terminal(stdout) &&
         std::ranges::none_of(deciding, [&](const CommandLineOption& each) {
           return args.is_on_command_line(each);
         });
}

bool ask_yes_or_no(const std::string& question) {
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
  const auto path = latest_saved_game(SavedGameKind::played);
  Report ignored;
  const auto opened = path ? match::open_game(*path, {}, ignored) : std::nullopt;
  if (!opened || opened->game.is_over()) {
    return std::nullopt;
  }
  return ask_yes_or_no(fmt::format("Go on with your last game ({}, turn {})?",
                                   opened->game.rules().display_name, opened->game.turn()))
             ? path
             : std::nullopt;
}

}  // namespace

std::optional<std::string> chosen_game(const OptionValues& args, SavedGameKind kind) {
  if (args.has(option::resume) && args.has(option::game)) {
    args.refuse(option::resume, "it stands in place of --game");
  }
  if (args.has(option::save) && args.has(option::no_save)) {
    args.refuse(option::save, "it contradicts --no-save");
  }
  if (args.has(option::resume)) {
    return latest_saved_game(kind);
  }
  return kind == SavedGameKind::played && is_undecided(args) ? offer_latest_game()
                                                             : args.text(option::game);
}

match::OpenedGame game_to_play(const std::optional<std::string>& path,
                               const std::vector<std::string>& people, const OptionValues& args,
                               std::vector<std::string>& notices) {
  game::NewGameOptions options = options_with(people, args, players_in_a_game);
  options.seed = chosen_seed(args).value_or(std::random_device()() % random_seeds);
  if (path) {
    const bool goes_elsewhere = args.has(option::save) || args.has(option::no_save);
    return open_game(
        *path,
        {.seed = options.seed,
         .seats = options.players,
         .access = goes_elsewhere ? store::SaveFileAccess::read : store::SaveFileAccess::write},
        args);
  }
  if (!args.has(option::seed)) {
    notices.push_back(fmt::format("This world is `--seed {}`.", options.seed));
  }
  return new_game(std::move(options), people, args);
}

void ensure_save_file(match::OpenedGame& opened, const OptionValues& args, SavedGameKind kind,
                      std::vector<std::string>& notices) {
  if (opened.file || args.has(option::no_save)) {
    return;
  }
  if (const auto path = args.text(option::save)) {
    or_fail(match::save_as(*path, opened));
    return;
  }
  const auto earlier = latest_saved_game(kind);
  if (const auto failure = match::save_as(path_for_new_game(opened.game, kind), opened)) {
    throw ExitError(ExitStatus::bad_input,
                    failure->reason + " Choose a file with --save, or play with --no-save.");
  }
  if (earlier) {
    notices.push_back(fmt::format("This is a new game. Your last is `--game {}`.", *earlier));
  }
}

}  // namespace civrules::cli
