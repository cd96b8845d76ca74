#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "service/service.hpp"
#include "wire/lines.hpp"

namespace civrules::service {

/// The most that a client may leave unread before its requests have to wait.
inline constexpr std::size_t unread_bytes = 8 * limits::mebibyte;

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
  /// What it has left undone for too long, if anything.
  std::optional<Error> overdue(Clock::time_point now) const;

 private:
  struct Batch;

  void take_message(const wire::Lines::Line& line);
  void work_on_batch();
  std::size_t longest_message() const;

  Service& service_;
  Caller caller_;
  wire::Lines lines_;
  std::unique_ptr<Batch> batch_;
  Clock::time_point arrived_ = Clock::now();
  /// Since when a message has been half there.
  std::optional<Clock::time_point> incomplete_since_;
  bool is_unwelcome_ = false;
};

}  // namespace civrules::service
