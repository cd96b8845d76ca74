#include <algorithm>
#include <random>

#include "cli/loading.hpp"
#include "cli/new_game.hpp"
#include "cli/output.hpp"
#include "cli/own_files.hpp"
#include "cli/saved_games.hpp"
#include "cli/subcommand.hpp"
#include "console/console.hpp"
#include "game/execute.hpp"
#include "load/names.hpp"
#include "match/match.hpp"
#include "match/open_game.hpp"

namespace civrules::cli {
namespace {

using enum Option::Form;
using enum Option::Scope;

constexpr Option name{"name", value, "NAME", "What you are called (default: as your nation)",
                      setting};
constexpr Option nation{"nation", value, "NATION", "Your nation (default: one at random)", setting};

constexpr Option save{"save", value, "FILE", "Keep the game in this new file"};
constexpr Option no_save{"no-save", flag, "", "Keep the game nowhere"};
constexpr Option resume{"resume", flag, "", "Go on with the game that you played last"};

constexpr int usual_players = 5;
constexpr std::uint64_t random_seeds = 1'000'000;

/// By its adjective or its plural.
NationId chosen_nation(const Choices& choices, const Ruleset& rules) {
  const auto wanted = choices.text(nation);
  if (!wanted) {
    return {};
  }
  for (const NationId id : rules.nations.ids()) {
    if (same_name(rules.nations[id].name, *wanted) ||
        same_name(rules.nations[id].plural, *wanted)) {
      return id;
    }
  }
  const std::string hint = load::choices(*wanted, rules.nations.names());
  choices.refuse(nation, fmt::format("{} has no nation \"{}\"{}{}", rules.name, *wanted,
                                     hint.empty() ? "" : "; ", hint));
}

match::OpenedGame new_game(const Choices& choices, std::uint64_t seed) {
  game::Options options = game_options(choices, usual_players);
  store::RulesSource source{rules_request(choices)};
  Report report;
  const auto rules = match::load_and_record(source, report);
  if (!rules) {
    fail_with(report, "the rules", choices);
  }
  options.seed = seed;
  options.seats.front() = {choices.text(name).value_or(""), chosen_nation(choices, *rules)};
  auto game = game::new_game(rules, options);
  if (!game) {
    throw Failure(Status::bad_input, game.error().reason);
  }
  return {std::move(*game), std::move(source)};
}

/// The file to go on from, if any.
std::optional<std::string> chosen_game(const Choices& choices) {
  if (!choices.has(resume)) {
    return choices.text(option::game);
  }
  if (choices.has(option::game)) {
    choices.refuse(resume, "it stands in place of --game");
  }
  auto latest = latest_saved_game();
  if (!latest) {
    throw Failure(Status::bad_input, "there is no saved game to resume");
  }
  return latest;
}

match::OpenedGame old_game(const std::string& path, const Choices& choices, std::uint64_t seed) {
  const bool goes_elsewhere = choices.has(save) || choices.has(no_save);
  match::Opening opening{.seed = seed,
                         .seats = game_options(choices, usual_players).seats,
                         .access = goes_elsewhere ? store::Access::read : store::Access::write};
  opening.seats.front() = {choices.text(name).value_or("")};
  return open_game(path, opening, choices);
}

/// Gives the game a file, unless it has one or is to have none, and says so.
void find_file(match::OpenedGame& opened, const Choices& choices,
               std::vector<std::string>& notices) {
  if (opened.file || choices.has(no_save)) {
    return;
  }
  const auto earlier = choices.has(save) ? std::nullopt : latest_saved_game();
  const std::string path = choices.has(save) ? *choices.text(save) : path_for_new_game(opened.game);
  auto file = store::SaveFile::create(path, opened.rules, opened.game);
  if (!file && choices.has(save)) {
    throw Failure(Status::bad_input, file.error().reason);
  }
  if (!file) {
    notices.push_back("This game is not being saved: " + file.error().reason);
    return;
  }
  opened.file = std::move(*file);
  if (earlier) {
    notices.push_back(fmt::format("This is a new game. Your last is `--game {}`.", *earlier));
  }
}

void require(const game::Verdict& refusal) {
  if (refusal) {
    throw Failure(Status::bad_input, refusal->reason);
  }
}

/// The player of that name, or else the first person, or else the first player.
PlayerId find_seat(const game::Game& game, const Choices& choices) {
  if (const PlayerId named = find_player(game, choices.text(name).value_or(""))) {
    return named;
  }
  if (choices.is_on_command_line(name) && choices.has(option::game)) {
    choices.refuse(name, "the game has no player of that name");
  }
  const auto players = game.world.players();
  if (players.empty()) {
    throw Failure(Status::bad_input, "that game has no players");
  }
  const auto person =
      std::ranges::find_if(players, [&](PlayerId id) { return !game.player(id).ai; });
  return person != players.end() ? *person : players.front();
}

/// Leaves `me` as the only person.
void take_seat(match::Match& match, PlayerId me) {
  for (const PlayerId player : game::copy_of(match.game().world.players())) {
    if (match.game().player(player).ai.has_value() == (player == me)) {
      const auto level = player == me ? std::nullopt : std::optional(AiLevel::normal);
      require(match.submit(game::the_operator, game::SetController{player, level}));
    }
  }
}

Status play(const Choices& choices) {
  const std::uint64_t seed = chosen_seed(choices).value_or(std::random_device()() % random_seeds);
  console::Options options{colour_for(stdout, choices), own_files_folder() + "/data/help"};
  const auto path = chosen_game(choices);
  if (!choices.has(option::seed) && !path) {
    options.notices.push_back(fmt::format("This world is `--seed {}`.", seed));
  }

  match::OpenedGame opened = path ? old_game(*path, choices, seed) : new_game(choices, seed);
  const PlayerId me = find_seat(opened.game, choices);
  find_file(opened, choices, options.notices);
  const std::string kept_in = opened.file ? opened.file->path() : "";
  match::Match match(std::move(opened.game));
  if (opened.file) {
    match.keep_in(std::move(*opened.file));
  }
  require(match.store_state());
  take_seat(match, me);

  match::LocalSeat seat(match, me);
  const bool went_well = console::play(seat, *console::open_terminal(stdin, stdout), options);
  require(match.store_state());
  if (!kept_in.empty() && is_terminal(stdin)) {
    print_note(kept_in == latest_saved_game()
                   ? "the game is saved; go on with: civrules play --resume"
                   : "the game is saved; go on with: civrules play --game " + kept_in);
  }
  return went_well ? Status::success : Status::bad_input;
}

}  // namespace

Subcommand play_subcommand() {
  return {.name = "play",
          .summary = "Play a game in the terminal",
          .examples =
              "Examples:\n"
              "  civrules play\n"
              "  civrules play --ruleset classic --nation Roman --players 7 --set huts=40",
          .options = {option::players, option::size, name, nation, option::level, option::set,
                      option::game, resume, save, no_save},
          .run = play};
}

}  // namespace civrules::cli
