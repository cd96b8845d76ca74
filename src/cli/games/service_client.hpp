#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "wire/client_socket.hpp"
#include "wire/rpc.hpp"

namespace civrules::cli {

/// A player's name in a served game, with the token for rejoining as that player.
struct SeatCredentials {
  std::string player;
  std::string token;
};

/// A player's connection to a served game. Any call may throw a wire::RpcError that the service
/// sent, or wire::ConnectionError.
class ServiceClient {
 public:
  explicit ServiceClient(const wire::ServiceAddress& address) : socket_(address) {}

  void log_in(const std::string& token);
  /// With a token, rejoins that token's seat. Otherwise takes the named player's seat, or any free
  /// one.
  SeatCredentials join(const SeatCredentials& wanted);

  /// Waits for the result.
  wire::Json call(std::string_view method, const wire::Json& params);
  void start_call(std::string_view method, const wire::Json& params);
  /// Handles the messages that have come, without waiting. Returns a call's result if one has.
  std::optional<wire::Json> take_result();
  /// Waits for a notification. No call may be under way.
  void await_notification();
  /// Whether there has been a notification since this was last called.
  bool take_notification() { return std::exchange(was_notified_, false); }
  int descriptor() const { return socket_.descriptor(); }

 private:
  /// Returns a reply's result, or nothing for a notification.
  std::optional<wire::Json> handle_message(const std::string& line);

  wire::ClientSocket socket_;
  int last_id_ = 0;
  bool was_notified_ = false;
};

/// Calls `read`, and throws wire::ConnectionError if a reply lacks the JSON members that it
/// expects.
void disconnect_on_malformed_reply(const std::function<void()>& read);

}  // namespace civrules::cli
