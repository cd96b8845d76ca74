#include "wire/address.hpp"

#include <limits>

#include <fmt/core.h>

#include "base/text.hpp"

namespace civrules::wire {
namespace {

constexpr std::string_view unix_prefix = "unix:";

}  // namespace

std::string Address::text() const {
  if (is_unix()) {
    return fmt::format("{}{}", unix_prefix, path);
  }
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

std::optional<Address> parse_address(std::string_view text) {
  Address address;
  if (text.starts_with(unix_prefix)) {
    address.path = text.substr(unix_prefix.size());
    return address.is_unix() ? std::optional(address) : std::nullopt;
  }
  const std::size_t colon = text.ends_with(']') ? std::string_view::npos : text.rfind(':');
  std::string_view host = text;
  if (colon != std::string_view::npos || parse_integer(text) || text.empty()) {
    const auto port = parse_integer(text.substr(colon + 1));
    if (!port || *port < 0 || *port > std::numeric_limits<std::uint16_t>::max()) {
      return std::nullopt;
    }
    address.port = static_cast<std::uint16_t>(*port);
    host = text.substr(0, colon == std::string_view::npos ? 0 : colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find_first_of(":/") != std::string_view::npos) {
    return std::nullopt;
  }
  if (!host.empty()) {
    address.host = host;
  }
  return address;
}

}  // namespace civrules::wire
