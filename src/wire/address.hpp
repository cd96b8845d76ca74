#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace civrules::wire {

/// Where a service is: a Unix socket, or else a host and a port.
struct ServiceAddress {
  std::string path;
  std::string host = "127.0.0.1";
  std::uint16_t port = 5570;

  bool is_unix() const { return !path.empty(); }
  /// The address in the form that parse_address() reads.
  std::string text() const;
};

/// Reads `unix:PATH`, `HOST:PORT`, `[IPV6]:PORT`, `HOST` or `PORT`.
std::optional<ServiceAddress> parse_address(std::string_view text);

}  // namespace civrules::wire
