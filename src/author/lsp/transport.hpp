#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace civrules::author::lsp {

/// The protocol's messages, each after a Content-Length header, on a pair of file descriptors.
class MessageStream {
 public:
  MessageStream(int input, int output) : input_(input), output_(output) {}

  int input() const { return input_; }
  /// Waits for some bytes. False at the end of the input.
  bool read_some();
  /// Nothing until a whole message has been read. Throws a std::runtime_error if a header is
  /// faulty, since the next message could not then be found.
  std::optional<std::string> next_message();
  /// Throws a std::system_error if it cannot.
  void send(std::string_view message) const;

 private:
  int input_;
  int output_;
  std::string buffer_;
};

}  // namespace civrules::author::lsp
