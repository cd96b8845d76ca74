#include "author/lsp/transport.hpp"

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace civrules::author::lsp {
namespace {

constexpr std::string_view end_of_headers = "\r\n\r\n";

std::size_t content_length(std::string_view headers) {
  for (const std::string_view line : split(headers, '\n')) {
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos ||
        !same_name(trim(line.substr(0, colon)), "Content-Length")) {
      continue;
    }
    const auto length = parse_integer(trim(line.substr(colon + 1)));
    if (!length || *length < 0 || std::cmp_greater(*length, limits::load_bytes)) {
      throw std::runtime_error(fmt::format("a message's Content-Length must be from 0 to {} MiB",
                                           limits::load_bytes / limits::mebibyte));
    }
    return static_cast<std::size_t>(*length);
  }
  throw std::runtime_error(
      "a message has no Content-Length header; this subcommand is for an editor to start");
}

}  // namespace

bool MessageStream::read_some() {
  std::array<char, 65'536> bytes{};
  const ssize_t count = ::read(input_, bytes.data(), bytes.size());
  buffer_.append(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

std::optional<std::string> MessageStream::next_message() {
  constexpr std::size_t longest_headers = 4096;
  const std::string_view start = std::string_view(buffer_).substr(0, longest_headers);
  const std::size_t end = start.find(end_of_headers);
  if (end == std::string_view::npos) {
    if (start.size() == longest_headers) {
      throw std::runtime_error("a message's headers do not end");
    }
    return std::nullopt;
  }
  const std::size_t length = content_length(start.substr(0, end));
  const std::size_t body = end + end_of_headers.size();
  if (buffer_.size() - body < length) {
    return std::nullopt;
  }
  std::string message = buffer_.substr(body, length);
  buffer_.erase(0, body + length);
  return message;
}

void MessageStream::send(std::string_view message) const {
  const std::string whole =
      fmt::format("Content-Length: {}{}{}", message.size(), end_of_headers, message);
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t count = ::write(output_, rest.data(), rest.size());
    if (count < 0 && errno != EINTR) {
      throw std::system_error(errno, std::generic_category(), "cannot write to the editor");
    }
    rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
}

}  // namespace civrules::author::lsp
