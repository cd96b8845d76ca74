#include <algorithm>
#include <thread>

#include <fmt/core.h>
#include <malloc.h>

#include "base/utf8.hpp"
#include "cli/folders.hpp"
#include "cli/games/connect.hpp"
#include "cli/games/game_to_play.hpp"
#include "cli/games/loading.hpp"
#include "cli/options/game_options.hpp"
#include "cli/output/log.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "service/hosted_game.hpp"
#include "service/socket_server.hpp"

namespace civrules::cli {
namespace {

using enum CommandLineOption::Kind;
using enum CommandLineOption::Persistence;

constexpr CommandLineOption listen{"listen", values, "ADDRESS",
                                   "HOST:PORT or unix:PATH; repeatable (default: 127.0.0.1:5570)",
                                   setting};
constexpr CommandLineOption stdio{"stdio", flag, "",
                                  "Serve standard input and output, until they end"};
constexpr CommandLineOption operator_token{"operator-token", value, "TOKEN",
                                           "The secret that lets a client edit the game", setting};
constexpr CommandLineOption people{
    "people", value, "N|NAMES",
    "Keep seats for so many people, or for Ann,Bob (default: anyone may take "
    "a computer player's)",
    setting};
constexpr CommandLineOption turn_time{"turn-time", value, "SECONDS",
                                      "End each turn after this long at most", setting};
constexpr CommandLineOption max_connections{"max-connections", value, "N", "Default: 256", setting};
constexpr CommandLineOption max_worlds{"max-worlds", value, "N",
                                       "Of all hosts together (default: 256)", setting};
constexpr CommandLineOption max_tiles{"max-tiles", value, "N", "Of a host's map (default: 262144)",
                                      setting};
constexpr CommandLineOption patience{"patience", value, "SECONDS",
                                     "To log in, finish a message or read a backlog (default: 30)",
                                     setting};

constexpr std::int64_t longest_wait = 1'000'000;
constexpr std::int64_t most = 1'000'000;
/// A client that has yet to log in can send only short messages.
constexpr std::size_t longest_token = 256;

std::string chosen_token(const CommandLineOption& option, const OptionValues& args) {
  std::string token = args.text(option).value_or("");
  if (args.has(option) && (token.empty() || token.size() > longest_token || !is_utf8(token))) {
    args.refuse(option, fmt::format("a token is text of 1 to {} bytes", longest_token));
  }
  return token;
}

service::ServiceSettings chosen_settings(const OptionValues& args) {
  service::ServiceSettings settings{.rules = rules_request(args),
                                    .data_folder = bundled_files_folder() + "/data",
                                    .log = {log::info, log::warning},
                                    .token = chosen_token(option::token, args),
                                    .operator_token = chosen_token(operator_token, args),
                                    .is_open_game = !args.has(people)};
  if (!settings.token.empty() && settings.token == settings.operator_token) {
    args.refuse(operator_token, "it must differ from the token that everybody has");
  }
  const auto choose = [&]<class Value>(Value& chosen, const CommandLineOption& option,
                                       std::int64_t max) {
    if (const auto number = args.number(option, 1, max)) {
      chosen = Value(*number);
    }
  };
  choose(settings.turn_time, turn_time, longest_wait);
  choose(settings.client_timeout, patience, longest_wait);
  choose(settings.max_connections, max_connections, most);
  choose(settings.max_worlds, max_worlds, most);
  choose(settings.max_tiles, max_tiles, limits::map_tiles);
  return settings;
}

/// A name for each human seat. The names are empty if `--people` gave only a number.
std::vector<std::string> chosen_people(const OptionValues& args) {
  const auto text = args.text(people);
  if (!text || parse_integer(*text)) {
    return std::vector<std::string>(
        static_cast<std::size_t>(args.number(people, 1, limits::players).value_or(0)));
  }
  std::vector<std::string> names;
  for (const std::string_view part : split(*text, ',')) {
    const std::string_view name = trim(part);
    if (name.empty() ||
        std::ranges::any_of(names, [&](const auto& other) { return same_name(other, name); })) {
      args.refuse(people, "each person needs a name of their own");
    }
    names.emplace_back(name);
  }
  return names;
}

std::vector<wire::ServiceAddress> chosen_addresses(const OptionValues& args) {
  std::vector<wire::ServiceAddress> addresses;
  if (args.has(stdio) && !args.is_on_command_line(listen)) {
    return addresses;
  }
  for (const std::string& text : args.all(listen)) {
    addresses.push_back(parse_address_option(text, listen, args));
  }
  addresses.resize(std::max<std::size_t>(addresses.size(), 1));
  return addresses;
}

/// Prints a line on standard output, or on standard error if `--stdio` uses that for the protocol.
void announce(std::string_view text, const OptionValues& args) {
  if (args.has(stdio)) {
    print_note(text);
  } else {
    print(printable(text) + "\n");
  }
}

service::HostedGame::Start start_game(const std::optional<std::string>& path,
                                      const std::vector<std::string>& names,
                                      const OptionValues& args) {
  std::vector<std::string> notices;
  match::OpenedGame opened = game_to_play(path, names, args, notices);
  ensure_save_file(opened, args, SavedGameKind::served, notices);
  if (opened.file) {
    notices.push_back(fmt::format("The game is kept in {}.", opened.file->path()));
  }
  for (const std::string& notice : notices) {
    print_note(notice);
  }
  return {std::move(opened), static_cast<int>(names.size())};
}

/// glibc would otherwise keep the memory of past loads and long messages, in eight heaps a core.
void limit_idle_memory() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, static_cast<int>(std::thread::hardware_concurrency()));
  mallopt(M_MMAP_THRESHOLD, limits::mebibyte);
  mallopt(M_TRIM_THRESHOLD, 4 * limits::mebibyte);
#endif
}

ExitStatus serve(const OptionValues& args) {
  limit_idle_memory();
  const service::ServiceSettings settings = chosen_settings(args);
  const std::vector<wire::ServiceAddress> addresses = chosen_addresses(args);
  const std::vector<std::string> names = chosen_people(args);
  const auto path = chosen_game(args, SavedGameKind::served);
  // Check these options at once, so that a mistake reaches the operator and not the first client.
  game_options(args, 1);
  chosen_seed(args);

  service::HostedGame game(settings, [&] { return start_game(path, names, args); });
  service::RpcService service(settings, game);
  service::SocketServer server(service);
  const std::vector<wire::ServiceAddress> opened = server.listen(addresses);
  if (path || !names.empty() || args.has(option::save)) {
    game.begin();
  } else {
    load_rules(settings.rules, args);
  }
  for (const wire::ServiceAddress& address : opened) {
    announce("Listening on " + address.text(), args);
  }
  if (args.has(stdio)) {
    server.serve_standard_streams();
  }
  server.run();
  or_fail(game.save());
  log::info("stopped");
  return ExitStatus::success;
}

}  // namespace

Subcommand serve_subcommand() {
  return {
      .name = "serve",
      .summary = "Host a game for other consoles, and rules for other programs",
      .examples =
          "Examples:\n"
          "  civrules serve --people Ann,Bob --turn-time 120\n"
          "  civrules serve --stdio --ruleset classic",
      .options = {listen, stdio, option::token, operator_token, people, turn_time, option::players,
                  option::size, option::level, option::set, option::game, option::resume,
                  option::save, option::no_save, max_connections, max_worlds, max_tiles, patience},
      .run = serve};
}

}  // namespace civrules::cli
