#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "console/terminal/terminal.hpp"
#include "wire/client_socket.hpp"
#include "wire/rpc.hpp"

namespace civrules::cli {

/// A player's name in a served game, with the token for rejoining as that player.
struct SeatCredentials {
  std::string player;
  std::string token;
};

/// The client of a served game. The service runs the same console as a local game does, and this
/// class only relays its text to and from the terminal.
///
/// Any call may throw a wire::RpcError that the service sent, or wire::ConnectionError.
class RemoteGame {
 public:
  explicit RemoteGame(const wire::ServiceAddress& address) : socket_(address) {}

  void log_in(const std::string& token);
  /// With a token, rejoins that token's seat. Otherwise takes the named player's seat, or any free
  /// one.
  SeatCredentials join(const SeatCredentials& wanted);
  /// Plays until the player quits or the input ends. False if an `expect` line failed.
  bool play(console::Terminal& terminal, ColourMode colour);

 private:
  wire::Json call(std::string_view method, const wire::Json& params);
  /// Handles one message from the service. Returns a reply's result, or nothing for a notification.
  std::optional<wire::Json> handle_message(const std::string& line);

  /// Calls a `console.*` method, writes the reply's text to the terminal and records its state.
  void call_console(std::string_view method, wire::Json params, console::Terminal& terminal);
  /// Lets the service's console run until it needs a line from the player.
  void catch_up(console::Terminal& terminal);
  std::vector<std::string> completions(std::string_view start);

  wire::ClientSocket socket_;
  int last_id_ = 0;
  /// Whether the screen must be fetched again, after a notification or a resize.
  bool has_changed_ = false;

  // The console's state in the service's last reply.
  std::string state_;
  std::string prompt_;
  bool went_well_ = true;
};

}  // namespace civrules::cli
