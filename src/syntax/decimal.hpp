#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace civrules::syntax {

/// A decimal number as a count of parts, `unit` of which make 1. Further digits are cut off.
std::optional<std::int64_t> parse_decimal(std::string_view text, std::int64_t unit);
/// Whether `parse_decimal` keeps all of the number, which has no digits finer than the unit.
bool is_exact_decimal(std::string_view text, std::int64_t unit);

}  // namespace civrules::syntax
