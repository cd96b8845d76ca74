#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "syntax/text.hpp"

namespace civrules::syntax {

/// A JSON value that knows where it, and each character of its strings, was written.
struct Json {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  /// Of an array or an object, its opening bracket.
  Span span;
  /// A string decoded; a number or a word as written.
  Text text;
  /// Of a member of an object.
  Text key;
  /// The elements or members, in the order written.
  std::vector<Json> items;

  /// The last member with this key, or null.
  const Json* find(std::string_view name) const;
  /// The elements of a member. Empty if there is no such member.
  std::span<const Json> items_of(std::string_view name) const {
    const Json* member = find(name);
    return member != nullptr ? std::span(member->items) : std::span<const Json>();
  }
};

/// Such as "a string".
std::string_view describe(Json::Kind kind);

/// Reads on after a comment or a comma too many or too few, which are errors all the same. Any
/// other fault gives nothing.
std::optional<Json> read_json(FileId file, Report& report,
                              Severity of_bad_encoding = Severity::error);

}  // namespace civrules::syntax
