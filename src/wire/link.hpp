#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "wire/address.hpp"

namespace civrules::wire {

/// There is no connection, or no longer.
class Disconnected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A client's connection to a service, in lines. Any call may throw Disconnected.
class Link {
 public:
  explicit Link(const Address& address);
  ~Link();

  void send(std::string line);
  /// Waits for a line.
  std::string receive();
  /// A line that has been read already, if any. Once there is none, wait on descriptor().
  std::optional<std::string> take_received();
  int descriptor() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace civrules::wire
