#include <algorithm>

#include <fmt/core.h>

#include "cli/folders.hpp"
#include "cli/games/connect.hpp"
#include "cli/games/game_to_play.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "console/console.hpp"
#include "console/curses/curses_terminal.hpp"
#include "console/screen/full_screen.hpp"
#include "game/execute.hpp"
#include "match/match.hpp"

namespace civrules::cli {
namespace {

using enum CommandLineOption::Kind;
using enum CommandLineOption::Persistence;

constexpr CommandLineOption player_name{"name", value, "NAME",
                                        "What you are called (default: as your nation)", setting};

/// The player whom `--name` names. Otherwise the first human player, or failing that the first
/// computer player, preferring a living one in either case.
PlayerId find_seat(const game::Game& game, const OptionValues& args) {
  if (const PlayerId named = find_player(game, args.text(player_name).value_or(""))) {
    return named;
  }
  if (args.is_on_command_line(player_name) && args.has(option::game)) {
    args.refuse(player_name, "the game has no player of that name");
  }
  const auto players = game.world.players();
  if (players.empty()) {
    throw ExitError(ExitStatus::bad_input, "that game has no players");
  }
  return *std::ranges::min_element(players, {}, [&](PlayerId id) {
    return std::pair(game.player(id).ai.has_value(), !game.player(id).alive);
  });
}

/// The players whose controllers must change for `me` to be the only living person.
std::vector<PlayerId> seats_to_change(const game::Game& game, PlayerId me) {
  std::vector<PlayerId> players = copy_of(game.world.players());
  std::erase_if(players, [&](PlayerId id) {
    const Player& player = game.player(id);
    return id == me ? !player.ai : player.ai || !player.alive;
  });
  return players;
}

/// Playing locally gives every other human seat to the computer, so this refuses to do that in the
/// file of a game that other people play too.
void refuse_shared_game(const match::OpenedGame& opened, PlayerId me) {
  const game::Game& game = opened.game;
  if (!opened.file || seats_to_change(game, me).empty()) {
    return;
  }
  const std::string& path = opened.file->path();
  const auto is_person = [&](PlayerId id) { return !game.player(id).ai && game.player(id).alive; };
  const auto people = std::ranges::count_if(game.world.players(), is_person);
  const bool was_served =
      std::ranges::any_of(opened.seats, [](const auto& seat) { return seat.second.is_reserved; });
  if (people > 1 || (people > 0 && was_served)) {
    throw ExitError(
        ExitStatus::bad_input,
        fmt::format("playing {0} here would give other people's seats to the computer; go "
                    "on with \"civrules serve --game {0}\", or branch off with --save COPY",
                    path));
  }
}

void take_seat(match::Match& match, PlayerId me) {
  for (const PlayerId player : seats_to_change(match.game(), me)) {
    const auto level = player == me ? std::nullopt : std::optional(AiLevel::normal);
    if (const auto refusal = match.submit(game::the_operator, game::SetController{player, level})) {
      throw ExitError(ExitStatus::bad_input, refusal->text);
    }
  }
}

void say_how_to_go_on(match::Match& match) {
  for (const std::string& warning : match.take_warnings()) {
    print_note(warning);
  }
  if (!match.path().empty() && is_terminal(stdin)) {
    print_note(match.path() == latest_saved_game(SavedGameKind::played)
                   ? "the game is saved; go on with: civrules play --resume"
                   : "the game is saved; go on with: civrules play --game " + match.path());
  }
}

void play_on_screen(match::PlayerSeat& seat, const console::ConsoleOptions& options) {
  console::CursesTerminal terminal(options.colour);
  console::LocalFrameSource source(seat, terminal.appearance(), terminal.size(), options);
  terminal.run(source);
}

ExitStatus play(const OptionValues& args) {
  if (args.has(option::connect)) {
    return play_served_game(args,
                            args.is_on_command_line(player_name) ? *args.text(player_name) : "");
  }
  const auto path = chosen_game(args, SavedGameKind::played);
  if (!path && args.has(option::resume)) {
    throw ExitError(ExitStatus::bad_input, "there is no saved game to resume");
  }
  console::ConsoleOptions options{colour_for(stdout, args), bundled_files_folder() + "/data/help",
                                  true};
  match::OpenedGame opened =
      game_to_play(path, {args.text(player_name).value_or("")}, args, options.notices);
  const PlayerId me = find_seat(opened.game, args);
  refuse_shared_game(opened, me);
  ensure_save_file(opened, args, SavedGameKind::played, options.notices);
  // The console's screen would cover the logged warnings about refused edits, so repeat them.
  if (is_terminal(stdout)) {
    std::ranges::copy(opened.refused_edits, std::back_inserter(options.notices));
  }
  match::Match match(std::move(opened));
  options.save_reply = [&match] {
    return match.path().empty() ? "This game is not being saved."
                                : "The game is saved after each command, in " + match.path();
  };
  options.before_input = [&match] { match.save_read_marks(); };
  or_fail(match.store_state());
  take_seat(match, me);

  match::LocalSeat seat(match, me);
  bool went_well = true;
  if (wants_full_screen(args)) {
    play_on_screen(seat, options);
  } else {
    went_well = console::play(seat, *console::open_terminal(stdin, stdout), options);
  }
  or_fail(match.store_state());
  say_how_to_go_on(match);
  return went_well ? ExitStatus::success : ExitStatus::bad_input;
}

}  // namespace

Subcommand play_subcommand() {
  return {.name = "play",
          .summary = "Play a game in the terminal",
          .examples =
              "Examples:\n"
              "  civrules play\n"
              "  civrules play --ruleset classic --nation Roman --players 7 --set huts=40\n"
              "  civrules play --connect 127.0.0.1:5570",
          .options = {option::players, option::size, player_name, option::nation, option::level,
                      option::set, option::game, option::resume, option::save, option::no_save,
                      option::connect, option::token, option::seat_token, option::line},
          .run = play};
}

}  // namespace civrules::cli
