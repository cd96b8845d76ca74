#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "rules/conditions/requirement.hpp"

namespace civrules::author::lsp {

/// A kind of value that no requirement has.
enum class OtherValueKind : std::uint8_t {
  none,
  boolean,
  role,
  resource,
  multiplier,
  tech_class,
  formula,
  message,
  condition,
  factor
};

/// What a key or a column holds.
struct KeyValues {
  // NOLINTBEGIN(google-explicit-constructor): a row of the table names the values alone.
  constexpr KeyValues() = default;
  constexpr KeyValues(RequirementValueKind named, std::string_view more = {})
      : kind(named), special_words(more) {}
  constexpr KeyValues(OtherValueKind named) : other(named) {}
  constexpr KeyValues(const char* words) : special_words(words) {}
  template <std::size_t Count>
  constexpr KeyValues(const std::array<std::string_view, Count>& names) : terms(names) {}
  // NOLINTEND(google-explicit-constructor)

  RequirementValueKind kind = RequirementValueKind::nothing;
  OtherValueKind other = OtherValueKind::none;
  std::span<const std::string_view> terms;
  /// Further words, separated by spaces, such as "None".
  std::string_view special_words;
  /// The prefix of the sections that it names, if it does.
  std::string_view section_prefix;
};

constexpr KeyValues sections_with(std::string_view prefix) {
  KeyValues values;
  values.section_prefix = prefix;
  return values;
}

/// `key` is written `table.column` for a column.
/// Requirement rows, and the `type` and `value` of effects and outcomes, are not here.
KeyValues values_of_key(std::string_view section, std::string_view key);

}  // namespace civrules::author::lsp
