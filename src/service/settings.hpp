#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "load/load.hpp"

namespace civrules::service {

using Clock = std::chrono::steady_clock;

/// The functions that write to the operator's log.
struct LogFunctions {
  void (*info)(std::string_view message);
  void (*warning)(std::string_view message);
};

/// The service's configuration, which comes from the options of `civrules serve`.
struct ServiceSettings {
  /// Where rules are, and which ones a host gets unless it names others.
  load::RulesetRequest rules;
  /// The folder with openrpc.json and the help.
  std::string data_folder;
  LogFunctions log;

  /// If `token` is set, a client can do nothing until it has logged in with one of these two.
  std::string token;
  std::string operator_token;

  /// Whether somebody who finds no seat free may take a computer player's.
  bool is_open_game = true;
  std::optional<std::chrono::seconds> turn_time;

  std::size_t max_connections = 256;
  /// The limit on the worlds of all hosts together.
  std::size_t max_worlds = 256;
  /// The limit on the tiles of one world.
  std::int64_t max_tiles = 262'144;
  /// How long a client may take to log in, to finish a message, or to read a backlog.
  std::chrono::seconds client_timeout{30};
};

}  // namespace civrules::service
