#include "load/discoveries/call_arguments.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "syntax/decimal.hpp"

namespace civrules::load {

DiscoveryCallSubject DiscoveryCallArguments::subject() {
  constexpr auto names = name_list("this", "neighbor", "thisOrNeighbor");
  const auto index = empty() ? std::nullopt : index_of_name(names, rest_[0].text);
  if (!index) {
    return DiscoveryCallSubject::self;
  }
  rest_ = rest_.subspan(1);
  return static_cast<DiscoveryCallSubject>(*index);
}

std::optional<Token> DiscoveryCallArguments::text(std::string_view what) {
  if (failed_) {
    return std::nullopt;
  }
  if (empty()) {
    report_.error(code::bad_value, call_.span, "{} needs {}", call_.name.text, what);
    failed_ = true;
    return std::nullopt;
  }
  return std::exchange(rest_, rest_.subspan(1)).front();
}

std::optional<Token> DiscoveryCallArguments::identifier(std::string_view what,
                                                        std::string_view also) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_allowed = [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
           also.find(c) != std::string_view::npos;
  };
  const auto word = text(what);
  if (word && (word->text.empty() || is_digit(word->text[0]) ||
               !std::ranges::all_of(word->text, is_allowed))) {
    report_.error(code::bad_value, word->span, "expected the name of {} here", what)
        .hint("a name holds letters, digits and underscores");
    failed_ = true;
    return std::nullopt;
  }
  return word;
}

std::int64_t DiscoveryCallArguments::number(const DecimalRange& interval, std::int64_t unit) {
  const auto exactly = [](std::string_view digits) {
    return syntax::parse_decimal(digits, cell_unit);
  };
  if (empty() && !interval.fallback.empty()) {
    return syntax::parse_decimal(interval.fallback, unit).value_or(0);
  }
  const std::string what = fmt::format("a {}number from {} to {}", unit == 1 ? "whole " : "",
                                       interval.min, interval.max);
  const auto word = text(what);
  const auto value = word ? exactly(word->text) : std::nullopt;
  if (value && value >= exactly(interval.min) && value <= exactly(interval.max) &&
      (unit > 1 || word->text.find('.') == std::string_view::npos)) {
    return *value / (cell_unit / unit);
  }
  if (word) {
    report_.error(code::bad_value, word->span, "{} needs {}, not \"{}\"", call_.name.text, what,
                  word->text);
  }
  failed_ = true;
  return 0;
}

bool DiscoveryCallArguments::finish() {
  if (!failed_ && !empty()) {
    report_.error(code::bad_value, rest_[0].span, "\"{}\" is one argument too many for {}",
                  rest_[0].text, call_.name.text);
    failed_ = true;
  }
  return !failed_;
}

}  // namespace civrules::load
