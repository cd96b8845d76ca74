#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "wire/address.hpp"

namespace civrules::wire {

/// Thrown when the connection cannot be made, or is lost.
class ConnectionError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A client's blocking connection to a service, which sends and receives lines. Any call may throw
/// ConnectionError.
class ClientSocket {
 public:
  explicit ClientSocket(const ServiceAddress& address);
  ~ClientSocket();

  void send(std::string line);
  /// Waits for a line.
  std::string receive() { return *next_line(true); }
  /// The next line if all of it has come. When there is none, poll descriptor().
  std::optional<std::string> take_received() { return next_line(false); }
  int descriptor() const;

 private:
  struct AsioState;

  std::optional<std::string> next_line(bool waits);

  std::unique_ptr<AsioState> asio_;
};

}  // namespace civrules::wire
