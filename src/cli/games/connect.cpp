#include "cli/games/connect.hpp"

#include <fmt/core.h>

#include "base/utf8.hpp"
#include "cli/games/game_to_play.hpp"
#include "cli/games/remote_console.hpp"
#include "cli/games/remote_screen.hpp"
#include "cli/games/seat_token_files.hpp"
#include "cli/games/service_client.hpp"
#include "cli/output/standard_streams.hpp"
#include "console/curses/curses_terminal.hpp"

namespace civrules::cli {
namespace {

void take_seat(ServiceClient& client, SeatTokenFiles& tokens, const SeatCredentials& wanted) {
  const auto kept = wanted.token.empty() ? tokens.rejoin(client, wanted.player) : std::nullopt;
  const SeatCredentials credentials = kept ? *kept : client.join(wanted);
  try {
    tokens.keep(credentials);
  } catch (const ExitError& failure) {
    print_note(fmt::format("{}. To come back you will need: --seat-token {}", failure.what(),
                           printable(credentials.token)));
  }
}

}  // namespace

wire::ServiceAddress parse_address_option(const std::string& text, const CommandLineOption& option,
                                          const OptionValues& args) {
  const auto address = wire::parse_address(text);
  if (!address) {
    args.refuse(option, fmt::format("\"{}\" is not HOST:PORT or unix:PATH", text));
  }
  return *address;
}

bool wants_full_screen(const OptionValues& args) {
  return !args.has(option::line) && console::CursesTerminal::is_available();
}

ExitStatus play_served_game(const OptionValues& args, const std::string& player) {
  for (const CommandLineOption& local :
       {option::ruleset, option::plugin, option::seed, option::players, option::size, option::level,
        option::set, option::nation, option::game, option::resume, option::save, option::no_save}) {
    if (args.is_on_command_line(local)) {
      args.refuse(local, "with --connect, that is for whoever serves the game to choose");
    }
  }
  const wire::ServiceAddress address =
      parse_address_option(*args.text(option::connect), option::connect, args);
  ServiceClient client(address);
  if (const auto token = args.text(option::token)) {
    client.log_in(*token);
  }
  SeatTokenFiles tokens(address);
  take_seat(client, tokens, {player, args.text(option::seat_token).value_or("")});

  const std::string way_back = "civrules play --connect " + address.text();
  try {
    bool went_well = true;
    if (wants_full_screen(args)) {
      play_remote_screen(client, colour_for(stdout, args));
    } else {
      went_well = play_remote_console(client, *console::open_terminal(stdin, stdout),
                                      colour_for(stdout, args));
    }
    if (is_terminal(stdin)) {
      print_note("your seat is kept; come back with: " + way_back);
    }
    return went_well ? ExitStatus::success : ExitStatus::bad_input;
  } catch (const wire::ConnectionError& lost) {
    throw ExitError(ExitStatus::bad_input,
                    fmt::format("{}; come back with: {}", lost.what(), way_back));
  }
}

}  // namespace civrules::cli
