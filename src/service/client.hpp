#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "service/service.hpp"
#include "wire/lines.hpp"

namespace civrules::service {

/// The most that a client may leave unread before its requests have to wait.
inline constexpr std::size_t unread_bytes = 8 * limits::mebibyte;

/// How long the service has been waiting for a client. Its own busy time does not count.
class WaitTimer {
 public:
  void restart() { waited_ = {}; }
  /// Adds a tick, and says whether the time had run out before it. A wait begins within a tick.
  bool runs_out(Clock::duration tick, Clock::duration patience) {
    return std::exchange(waited_, waited_ + tick) > patience;
  }

 private:
  Clock::duration waited_{};
};

/// One client's side of the protocol: bytes come in, and requests are answered one at a time, so
/// that the server can share out its time even within a batch.
class Client {
 public:
  Client(Service& service, Caller caller);
  ~Client();

  const std::string& name() const { return caller_.name; }

  void receive(std::string_view bytes) { lines_.append(bytes); }
  /// Answers one request. False if it needs more bytes first.
  bool work();
  /// It speaks another protocol, and is to be sent away.
  bool is_unwelcome() const { return is_unwelcome_; }
  /// Lets time pass, and gives what it has then left undone for too long, if anything.
  std::optional<Error> overdue(Clock::duration tick);

 private:
  struct Batch;

  void take_message(const wire::Lines::Line& line);
  void work_on_batch();
  std::size_t usual_limit() const;
  /// Sets aside more room as a message with a world's state grows, if there is any.
  void make_room();
  void release_room();
  void check_length(const wire::Lines::Line& line) const;

  Service& service_;
  Caller caller_;
  wire::Lines lines_;
  std::unique_ptr<Batch> batch_;
  /// What the present message may have beyond the usual limit.
  std::size_t extra_room_ = 0;
  bool was_denied_room_ = false;
  WaitTimer for_login_;
  /// While a message is half there.
  std::optional<WaitTimer> for_message_;
  bool is_unwelcome_ = false;
};

}  // namespace civrules::service
