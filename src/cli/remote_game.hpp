#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "console/terminal.hpp"
#include "wire/link.hpp"
#include "wire/rpc.hpp"

namespace civrules::cli {

/// A seat of a served game, with what it takes to come back to it.
struct SeatCredentials {
  std::string player;
  std::string token;
};

/// A served game, as a player's terminal reaches it. The console itself runs in the service, so it
/// is the one of a local game, and nothing but its text is sent here.
///
/// Any call may throw an wire::Error that the service sent, or wire::Disconnected.
class RemoteGame {
 public:
  explicit RemoteGame(const wire::Address& address) : link_(address) {}

  void log_in(const std::string& token);
  /// With a token, comes back to its seat. Otherwise takes the player named, or any that is free.
  SeatCredentials join(const SeatCredentials& wanted);
  /// Until the player quits or the input ends. False if an `expect` line failed.
  bool play(console::Terminal& terminal, Colour colour);

 private:
  wire::Json call(std::string_view method, const wire::Json& params);
  /// Gives nothing for a notification.
  std::optional<wire::Json> take_in(const std::string& line);

  void ask_console(std::string_view method, wire::Json params, console::Terminal& terminal);
  /// Until there is nothing left to do but read a line.
  void catch_up(console::Terminal& terminal);
  std::vector<std::string> completions(std::string_view start);

  wire::Link link_;
  int last_id_ = 0;
  bool has_changed_ = false;

  // As the service last described its console.
  std::string state_;
  std::string prompt_;
  bool went_well_ = true;
};

}  // namespace civrules::cli
