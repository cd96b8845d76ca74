#include "cli/connect.hpp"

#include "cli/game_to_play.hpp"
#include "cli/output.hpp"
#include "cli/remote_game.hpp"
#include "cli/seat_token_files.hpp"

namespace civrules::cli {
namespace {

void take_seat(RemoteGame& game, SeatTokenFiles& tokens, const SeatCredentials& wanted) {
  const auto kept = wanted.token.empty() ? tokens.rejoin(game, wanted.player) : std::nullopt;
  const SeatCredentials credentials = kept ? *kept : game.join(wanted);
  try {
    tokens.keep(credentials);
  } catch (const ExitError& failure) {
    print_note(fmt::format("{}. To come back you will need: --seat-token {}", failure.what(),
                           printable(credentials.token)));
  }
}

}  // namespace

wire::Address address_in(const std::string& text, const Option& option, const Choices& choices) {
  const auto address = wire::parse_address(text);
  if (!address) {
    choices.refuse(option, fmt::format("\"{}\" is not HOST:PORT or unix:PATH", text));
  }
  return *address;
}

Status play_served_game(const Choices& choices, const std::string& player) {
  for (const Option& local :
       {option::ruleset, option::plugin, option::seed, option::players, option::size, option::level,
        option::set, option::nation, option::game, option::resume, option::save, option::no_save}) {
    if (choices.is_on_command_line(local)) {
      choices.refuse(local, "with --connect, that is for whoever serves the game to choose");
    }
  }
  const wire::Address address =
      address_in(*choices.text(option::connect), option::connect, choices);
  RemoteGame game(address);
  if (const auto token = choices.text(option::token)) {
    game.log_in(*token);
  }
  SeatTokenFiles tokens(address);
  take_seat(game, tokens, {player, choices.text(option::seat_token).value_or("")});

  const std::string way_back = "civrules play --connect " + address.text();
  try {
    const bool went_well =
        game.play(*console::open_terminal(stdin, stdout), colour_for(stdout, choices));
    if (is_terminal(stdin)) {
      print_note("your seat is kept; come back with: " + way_back);
    }
    return went_well ? Status::success : Status::bad_input;
  } catch (const wire::Disconnected& lost) {
    throw ExitError(Status::bad_input,
                    fmt::format("{}; come back with: {}", lost.what(), way_back));
  }
}

}  // namespace civrules::cli
