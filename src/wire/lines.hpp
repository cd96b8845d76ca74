#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace civrules::wire {

/// Cuts a stream of bytes into lines, and never holds much more than the longest that it allows.
class Lines {
 public:
  struct Line {
    /// Without its line feed, or a carriage return before that. It lasts until the next call.
    std::string_view text;
    /// If so there is no text, and the rest of the line will be skipped.
    bool is_too_long = false;
  };

  void append(std::string_view bytes);
  /// Nothing until more is appended.
  std::optional<Line> next(std::size_t longest);
  /// What next() has yet to give.
  std::string_view pending() const { return std::string_view(bytes_).substr(taken_); }
  /// Once next() has given nothing: whether a line has begun.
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
