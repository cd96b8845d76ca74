#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace civrules::syntax {

/// A piece of text and where it was written.
struct Token {
  std::string_view text;
  Span span;
};

/// The whole text of one file of a report's sources.
struct SourceText {
  FileId file;
  std::string_view text;

  /// The span of `part`, which must be a view into `text`.
  Span span_of(std::string_view part) const {
    return {file, static_cast<std::uint32_t>(part.data() - text.data()),
            static_cast<std::uint32_t>(part.size())};
  }
};

/// What stands between a pair of quotes or brackets.
inline std::string_view inside_of(std::string_view delimited) {
  return delimited.substr(1, delimited.size() - 2);
}

/// A string with its escapes decoded, which still knows where each character came from.
class LocatedString {
 public:
  LocatedString() = default;
  /// Starts an empty string, to be filled by append(). `origin` spans what stands between the
  /// quotes.
  explicit LocatedString(Span origin) : origin_(origin) {}
  /// Copies a string that has no escapes.
  explicit LocatedString(Token token) : chars_(token.text), origin_(token.span) {}

  /// Adds characters that were written at `source_offset` of the file.
  void append(std::string_view chars, std::uint32_t source_offset);

  std::string_view chars() const { return chars_; }
  Span span() const { return origin_; }
  /// Gives `part`, which must be a view into chars(), with its span in the file.
  Token token(std::string_view part) const;

 private:
  /// The characters from `start` up to the next segment were written from `source_offset` on.
  struct Segment {
    std::uint32_t start;
    std::uint32_t source_offset;
  };

  std::uint32_t source_offset(std::size_t position) const;

  std::string chars_;
  Span origin_;
  std::vector<Segment> segments_;
};

}  // namespace civrules::syntax
