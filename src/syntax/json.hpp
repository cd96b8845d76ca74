#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "syntax/source_text.hpp"

namespace civrules::syntax {

/// A JSON value that knows where it, and each character of its strings, was written.
struct JsonNode {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  /// Where the value is written. For an array or an object, only the opening bracket.
  Span span;
  /// A string with its escapes decoded, or a number, `true`, `false` or `null` as written.
  LocatedString text;
  /// The value's key, if it is a member of an object.
  LocatedString key;
  /// The elements or members, in the order written.
  std::vector<JsonNode> items;

  /// The last member with this key, or null.
  const JsonNode* find(std::string_view name) const;
  /// The elements of a member. Empty if there is no such member.
  std::span<const JsonNode> items_of(std::string_view name) const {
    const JsonNode* member = find(name);
    return member != nullptr ? std::span(member->items) : std::span<const JsonNode>();
  }
};

/// The kind in words for a message, such as "a string".
std::string_view describe(JsonNode::Kind kind);

/// Parses a file. A comment, or a comma too many or too few, is reported as an error and parsing
/// goes on. After any other syntax error there is no result.
std::optional<JsonNode> read_json(FileId file, Report& report,
                                  Severity encoding_severity = Severity::error);

}  // namespace civrules::syntax
