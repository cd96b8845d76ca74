#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace civrules::wire {

/// Splits a stream of bytes into lines. It never buffers much more than the longest line allowed.
class LineSplitter {
 public:
  struct ReceivedLine {
    /// The line without its LF or CRLF. The view is valid until the next call.
    std::string_view text;
    /// If this is set there is no text, and the rest of the line will be skipped.
    bool is_too_long = false;
  };

  void append(std::string_view bytes);
  /// The next line, or nothing if more bytes must be appended first.
  std::optional<ReceivedLine> next(std::size_t longest);
  /// The bytes that next() has not given yet.
  std::string_view pending() const { return std::string_view(bytes_).substr(taken_); }
  /// Whether part of a line has arrived. It is valid once next() has given nothing.
  bool is_within_line() const { return skipping_ || !bytes_.empty(); }

 private:
  void drop_taken();

  std::string bytes_;
  std::size_t taken_ = 0;
  /// There is no line feed from `taken_` up to here.
  std::size_t searched_ = 0;
  bool skipping_ = false;
};

}  // namespace civrules::wire
