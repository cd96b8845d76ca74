#include "wire/address.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"

namespace civrules::wire {
namespace {

constexpr std::string_view unix_prefix = "unix:";

struct HostAndPort {
  std::string_view host;
  std::optional<std::string_view> port;
};

HostAndPort split_at_port(std::string_view text) {
  if (parse_integer(text)) {
    return {"", text};
  }
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || text.ends_with(']')) {
    return {text, std::nullopt};
  }
  return {text.substr(0, colon), text.substr(colon + 1)};
}

}  // namespace

std::string ServiceAddress::text() const {
  if (is_unix()) {
    return fmt::format("{}{}", unix_prefix, path);
  }
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

std::optional<ServiceAddress> parse_address(std::string_view text) {
  ServiceAddress address;
  if (text.starts_with(unix_prefix)) {
    address.path = text.substr(unix_prefix.size());
    return address.is_unix() ? std::optional(address) : std::nullopt;
  }
  if (text.empty()) {
    return std::nullopt;
  }
  auto [host, port] = split_at_port(text);
  if (port) {
    const auto number = parse_integer(*port);
    if (!number || !std::in_range<std::uint16_t>(*number)) {
      return std::nullopt;
    }
    address.port = static_cast<std::uint16_t>(*number);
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
