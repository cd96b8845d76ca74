#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "service/rpc_service.hpp"
#include "wire/line_splitter.hpp"

namespace civrules::service {

/// When a client leaves more than this of its replies unread, its requests have to wait.
inline constexpr std::size_t max_backlog_bytes = 8 * limits::mebibyte;

/// Measures how long the service has been waiting for a client. The service's own busy time does
/// not count.
class WaitTimer {
 public:
  void restart() { waited_ = {}; }
  /// Adds a tick, and says whether the time had run out before it. The last tick is not counted
  /// because the wait began partway through the first.
  bool runs_out(Clock::duration tick, Clock::duration client_timeout) {
    return std::exchange(waited_, waited_ + tick) > client_timeout;
  }

 private:
  Clock::duration waited_{};
};

/// The service's protocol state for one client. Bytes come in, and requests are answered one at a
/// time, so that replies can be sent, and a backlog noticed, between any two.
class ClientSession {
 public:
  ClientSession(RpcService& service, RpcCaller caller);
  ~ClientSession();

  const std::string& name() const { return caller_.name; }

  void receive(std::string_view bytes) { lines_.append(bytes); }
  /// Answers one request. False if it needs more bytes first.
  bool work();
  /// Whether the client has sent an HTTP request, for which it is to be disconnected.
  bool has_sent_http() const { return has_sent_http_; }
  /// Advances the timers. Gives an error if the client has taken too long to log in or to finish a
  /// message.
  std::optional<RpcError> check_timeouts(Clock::duration tick);

 private:
  struct BatchRequest;

  void take_message(const wire::LineSplitter::ReceivedLine& line);
  void work_on_batch();
  std::size_t usual_limit() const;
  /// Raises the length limit as a message with a world's state grows, if the service can spare the
  /// memory.
  void grow_limit_for_state();
  void release_memory();
  void check_length(const wire::LineSplitter::ReceivedLine& line) const;

  RpcService& service_;
  RpcCaller caller_;
  wire::LineSplitter lines_;
  std::unique_ptr<BatchRequest> batch_;
  /// How far the current message may exceed the usual limit.
  std::size_t extra_bytes_ = 0;
  bool was_denied_memory_ = false;
  WaitTimer login_timer_;
  /// Present only while part of a message has arrived.
  std::optional<WaitTimer> message_timer_;
  bool has_sent_http_ = false;
};

}  // namespace civrules::service
