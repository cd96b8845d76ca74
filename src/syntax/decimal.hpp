#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace civrules::syntax {

/// Reads a decimal number as fixed point, in which `unit` stands for 1: "1.5" with a unit of 100 is
/// 150. Finer digits are cut off.
std::optional<std::int64_t> parse_decimal(std::string_view text, std::int64_t unit);
/// Whether `parse_decimal` cuts nothing off this number.
bool is_exact_decimal(std::string_view text, std::int64_t unit);

}  // namespace civrules::syntax
