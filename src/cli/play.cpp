#include <algorithm>

#include "cli/connect.hpp"
#include "cli/folders.hpp"
#include "cli/game_to_play.hpp"
#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "console/console.hpp"
#include "game/execute.hpp"
#include "match/match.hpp"

namespace civrules::cli {
namespace {

using enum Option::Form;
using enum Option::Scope;

constexpr Option player_name{"name", value, "NAME", "What you are called (default: as your nation)",
                             setting};

/// The player of that name, or else the first person, or else the first player.
PlayerId find_seat(const game::Game& game, const Choices& choices) {
  if (const PlayerId named = find_player(game, choices.text(player_name).value_or(""))) {
    return named;
  }
  if (choices.is_on_command_line(player_name) && choices.has(option::game)) {
    choices.refuse(player_name, "the game has no player of that name");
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
      or_fail(match.submit(game::the_operator, game::SetController{player, level}));
    }
  }
}

Status play(const Choices& choices) {
  if (choices.has(option::connect)) {
    return play_served_game(
        choices, choices.is_on_command_line(player_name) ? *choices.text(player_name) : "");
  }
  const auto path = chosen_game(choices, GameKind::played);
  if (!path && choices.has(option::resume)) {
    throw Failure(Status::bad_input, "there is no saved game to resume");
  }
  console::Options options{colour_for(stdout, choices), own_files_folder() + "/data/help"};
  match::OpenedGame opened =
      game_to_play(path, {choices.text(player_name).value_or("")}, choices, options.notices);
  const PlayerId me = find_seat(opened.game, choices);
  provide_save_file(opened, choices, GameKind::played, options.notices);
  const std::string kept_in = opened.file ? opened.file->path() : "";
  options.keeping = kept_in.empty() ? "This game is not being saved."
                                    : "There is no need: each command is saved, in " + kept_in;
  match::Match match(std::move(opened.game));
  if (opened.file) {
    match.keep_in(std::move(*opened.file));
  }
  or_fail(match.store_state());
  take_seat(match, me);

  match::LocalSeat seat(match, me);
  const bool went_well = console::play(seat, *console::open_terminal(stdin, stdout), options);
  or_fail(match.store_state());
  if (!kept_in.empty() && is_terminal(stdin)) {
    print_note(kept_in == latest_saved_game(GameKind::played)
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
              "  civrules play --ruleset classic --nation Roman --players 7 --set huts=40\n"
              "  civrules play --connect 127.0.0.1:5570",
          .options = {option::players, option::size, player_name, option::nation, option::level,
                      option::set, option::game, option::resume, option::save, option::no_save,
                      option::connect, option::token, option::seat_token},
          .run = play};
}

}  // namespace civrules::cli
