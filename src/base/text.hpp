#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace civrules {

// Only ASCII letters have a case here, as in Freeciv, so that no locale changes what a name means.

std::string lower_case(std::string_view text);
/// With its first letter in upper case.
std::string capitalised(std::string_view text);
/// Whether the two are equal, ignoring case.
bool same_name(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
/// As trim(), and also removes U+00A0, which comes with text that was pasted from a web page.
std::string_view trim_with_no_break_spaces(std::string_view text);
/// Turns "Output_Bonus" into "Output Bonus".
std::string underscores_to_spaces(std::string_view name);
/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// "a", "a or b", "a, b or c".
std::string join_list(std::span<const std::string> items, std::string_view conjunction);
/// "1 turn", "2 turns".
std::string counted(std::int64_t count, std::string_view noun);

/// Gives nothing unless the whole text is a decimal integer, with an optional sign.
std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace civrules
