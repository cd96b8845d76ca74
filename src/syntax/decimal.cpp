#include "syntax/decimal.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace civrules::syntax {

std::optional<std::int64_t> parse_decimal(std::string_view text, std::int64_t unit) {
  constexpr std::int64_t largest = 1'000'000'000'000;
  const auto is_digits = [](std::string_view part) {
    return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
  };
  const bool negative = text.starts_with('-');
  const auto parts = split(text.substr(negative ? 1 : 0), '.');
  const auto whole = parse_integer(parts[0]);
  if (parts.size() > 2 || !std::ranges::all_of(parts, is_digits) || !whole || *whole > largest) {
    return std::nullopt;
  }
  std::int64_t value = *whole * unit;
  for (const char digit : parts.size() == 2 ? parts[1] : "") {
    unit /= 10;
    value += (digit - '0') * unit;
  }
  return negative ? -value : value;
}

bool is_exact_decimal(std::string_view text, std::int64_t unit) {
  const std::size_t point = text.find('.');
  std::size_t end = point == std::string_view::npos ? text.size() : point + 1;
  for (; unit > 1; unit /= 10) {
    ++end;
  }
  return text.find_first_not_of('0', end) == std::string_view::npos;
}

}  // namespace civrules::syntax
