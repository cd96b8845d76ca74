// Loads the rules, and serves the game to standard input or to clients on loopback.

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <iostream>
#include <list>

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <unistd.h>

#include "game.hpp"

// The shared library finds civrules' own rulesets by itself. A static build is told where they are.
#ifndef OWN_RULESETS
#define OWN_RULESETS ""
#endif

namespace {

namespace fs = std::filesystem;

constexpr const char* usage =
    "usage: server [--ruleset NAME] [--plugin NAME|PATH]... [--players 1-4] [--seed N] [--save "
    "FILE] [--port N]";
constexpr std::size_t longest_line = 200;

struct Options {
  Options(int argc, char** argv) {
    for (int at = 1; at < argc; at += 2) {
      if (at + 1 == argc || (values.count(argv[at]) == 0 && argv[at] != std::string("--plugin"))) {
        throw std::runtime_error(usage);
      }
      (values.count(argv[at]) != 0 ? values[argv[at]] : plugins.emplace_back()) = argv[at + 1];
    }
  }
  int number(const std::string& name, int least, int most) const {
    const std::string& text = values.at(name);
    char* end = nullptr;
    const long value = std::strtol(text.c_str(), &end, 10);
    return *end == 0 && value >= least && value <= most ? static_cast<int>(value)
                                                        : throw std::runtime_error(usage);
  }

  std::map<std::string, std::string> values{
      {"--ruleset", "hearth"}, {"--players", "2"}, {"--seed", "1"}, {"--save", ""}, {"--port", ""}};
  civrules::Names plugins;
};

/// Many rules may read the same fact that this game lacks, so those get one line between them.
void log_warnings(const std::vector<civrules::Diagnostic>& warnings) {
  std::set<std::string> logged;
  for (const civrules::Diagnostic& each : warnings) {
    if (each.code != "unkept-fact" || (!each.file.empty() && logged.insert(each.message).second)) {
      std::cerr << fs::path(each.file).filename().string() << ':' << each.line << ": "
                << each.message << '\n';
    }
  }
}

/// When each file of the plugins that were given by path was last written.
std::map<fs::path, fs::file_time_type> plugin_times(const civrules::Names& plugins) {
  std::map<fs::path, fs::file_time_type> times;
  std::error_code ignored;
  for (const std::string& plugin : plugins) {
    times[plugin] = fs::last_write_time(plugin, ignored);
    for (const fs::path& file : fs::recursive_directory_iterator(plugin, ignored)) {
      times[file] = fs::last_write_time(file, ignored);
    }
  }
  return times;
}

struct Client {
  int input;
  int output;
  /// 0 until it has joined.
  Id player = 0;
  bool has_ended_turn = false;
  bool has_left = false;
  std::string unread{};

  /// A socket never blocks, so a client that does not read is dropped and holds nobody up.
  void send(const std::string& text) {
    has_left =
        write(output, text.data(), text.size()) != static_cast<ssize_t>(text.size()) || has_left;
  }
};

class Server {
 public:
  Server(Game& game, const Options& options)
      : game_(game), options_(options), plugin_times_(plugin_times(options.plugins)) {}

  void serve_standard_input() {
    Client& client = clients_.emplace_back(Client{STDIN_FILENO, STDOUT_FILENO, 1});
    send_news();
    while (!client.has_left) {
      receive(client);
    }
  }

  void serve_port(int port) {
    const int listener = listen_on_loopback(port);
    for (;;) {
      std::vector<pollfd> waiting{{listener, POLLIN, 0}};
      for (const Client& client : clients_) {
        waiting.push_back({client.input, POLLIN, 0});
      }
      poll(waiting.data(), waiting.size(), -1);
      auto ready = waiting.begin();
      for (Client& client : clients_) {
        if ((++ready)->revents != 0) {
          receive(client);
        }
      }
      clients_.remove_if(
          [](const Client& client) { return client.has_left && close(client.input) == 0; });
      end_turn_if_all_have();
      if (const int socket = waiting.front().revents != 0 ? accept(listener, nullptr, nullptr) : -1;
          socket >= 0) {
        fcntl(socket, F_SETFL, O_NONBLOCK);
        clients_.emplace_back(Client{socket, socket}).send("Take a seat with `join 1`.\n");
      }
    }
  }

 private:
  static int listen_on_loopback(int port) {
    sockaddr_in address{
        AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    const int on = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(listener, generic, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, generic, &size) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot listen");
    }
    std::cout << "Listening on 127.0.0.1:" << ntohs(address.sin_port) << std::endl;
    return listener;
  }

  void receive(Client& client) {
    std::string bytes(longest_line, '\0');
    bytes.resize(std::max<ssize_t>(0, read(client.input, bytes.data(), bytes.size())));
    // The last line needs no line feed.
    for (const char byte : bytes.empty() ? "\nquit\n" : bytes) {
      if (byte == '\n' && !client.has_left) {
        client.unread.erase(client.unread.find_last_not_of(' ') + 1);
        answer(client, std::exchange(client.unread, ""));
      } else if (static_cast<unsigned char>(byte) >= ' ' && client.unread.size() < longest_line) {
        client.unread += byte;
      }
    }
  }

  void answer(Client& client, const std::string& line) {
    reload_if_edited();
    try {
      if (line == "quit") {
        client.has_left = true;
      } else if (line.rfind("join ", 0) == 0) {
        join(client, std::strtoull(line.substr(5).c_str(), nullptr, 10));
      } else if (client.player == 0) {
        throw Refusal("take a seat first");
      } else if (line == "end") {
        client.has_ended_turn = true;
        end_turn_if_all_have();
      } else {
        client.send(run_command(game_, client.player, line));
      }
    } catch (const Refusal& refusal) {
      client.send(std::string("No: ") + refusal.what() + "\n");
    } catch (const civrules::Error& error) {
      client.send(std::string("No: ") + error.what() + "\n");
      take_outcomes(game_);
    }
    send_news();
  }

  void join(Client& client, Id player) {
    const auto has_it = [&](const Client& other) {
      return other.player == player && &other != &client;
    };
    if (game_.players.count(player) == 0 || std::any_of(clients_.begin(), clients_.end(), has_it)) {
      throw Refusal("that seat is not free");
    }
    client.player = player;
    client.send("You are player " + std::to_string(player) + ".\n");
  }

  /// A player whose seat is empty does nothing, and is not waited for.
  void end_turn_if_all_have() {
    const auto has_ended = [](const Client& client) { return client.has_ended_turn; };
    const auto is_awaited = [](const Client& client) {
      return client.player != 0 && !client.has_ended_turn;
    };
    if (std::any_of(clients_.begin(), clients_.end(), has_ended) &&
        std::none_of(clients_.begin(), clients_.end(), is_awaited)) {
      for (Client& client : clients_) {
        client.has_ended_turn = false;
      }
      end_turn(game_);
      send_news();
    }
  }

  /// The game is saved first, so that no news tells of what a crash could lose.
  void send_news() {
    std::map<Id, std::string> news;
    for (const Client& client : clients_) {
      if (client.player != 0) {
        news[client.player] = std::exchange(game_.players.at(client.player).news, "");
      }
    }
    if (const std::string& path = options_.values.at("--save"); !path.empty()) {
      save_game(game_, path);
    }
    for (Client& client : clients_) {
      client.send(news[client.player]);
    }
  }

  void reload_if_edited() {
    if (const auto times = plugin_times(options_.plugins);
        std::exchange(plugin_times_, times) != times) {
      try {
        log_warnings(game_.world.reload());
        adapt_to_rules(game_);
        std::cerr << "The rules are reloaded.\n";
      } catch (const civrules::Error& error) {
        std::cerr << error.what() << "\nThe old rules stay.\n";
      }
    }
  }

  Game& game_;
  const Options& options_;
  std::map<fs::path, fs::file_time_type> plugin_times_;
  std::list<Client> clients_;
};

}  // namespace

int main(int argc, char** argv) try {
  std::signal(SIGPIPE, SIG_IGN);
  const Options options(argc, argv);
  const civrules::Rules rules(options.values.at("--ruleset"),
                              {options.plugins, std::nullopt, kept_facts, "", OWN_RULESETS});
  log_warnings(rules.warnings());

  Game game(rules, options.number("--seed", 0, 1'000'000'000));
  if (const std::string& save = options.values.at("--save"); fs::exists(save)) {
    load_game(game, save);
  } else {
    start_game(game, options.number("--players", 1, 4));
  }
  Server server(game, options);
  if (options.values.at("--port").empty()) {
    server.serve_standard_input();
  } else {
    server.serve_port(options.number("--port", 0, 65535));
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
