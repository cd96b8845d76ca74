#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace civrules {

// Case is ASCII case throughout, as in Freeciv, so that no locale changes what a name means.

std::string lower_case(std::string_view text);
bool same_name(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// "a", "a or b", "a, b or c".
std::string join_list(std::span<const std::string> items, std::string_view conjunction);
/// "1 turn", "2 turns".
std::string counted(std::int64_t count, std::string_view noun);

/// A whole decimal number with an optional sign, and nothing else.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// The candidate that `text` most likely misspells, if any is near enough.
std::optional<std::string_view> closest_name(std::string_view text,
                                             std::span<const std::string_view> candidates);

/// Valid UTF-8 with no control character but tab and line feed: safe for a terminal or JSON.
std::string printable(std::string_view text);
bool is_utf8(std::string_view text);
/// The number of UTF-8 characters.
std::size_t character_count(std::string_view text);

}  // namespace civrules
