#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "syntax/text.hpp"

// The little languages inside strings. Each parser takes a part of a Text, which must outlive the
// result, and gives nothing once it has reported a fault.

namespace civrules::syntax {

struct Expression {
  enum class Kind : std::uint8_t {
    /// `name: argument, argument`; in a formula, a number, `name` or `name(operand, operand)`.
    call,
    /// `[name]operand` or `[name:argument]operand`; in a formula, `-operand`.
    prefix,
    /// Two or more operands. The arguments are the operators between them, such as OR or +.
    chain,
  };

  Kind kind = Kind::call;
  Token name;
  std::vector<Token> arguments;
  std::vector<Expression> operands;
  Span span;
  bool bracketed = false;
};

/// A condition, factor or effect of a discovery. They share one grammar, so whoever resolves the
/// names also says which operators may stand where.
std::optional<Expression> parse_expression(const Text& text, std::string_view part, Report& report);
/// The items of `'first', 'second'`, as parts of the text.
std::optional<std::vector<std::string_view>> parse_quoted_list(const Text& text, Report& report);
/// Arithmetic on whole numbers, such as `min(8, 1 + rand(size))`.
std::optional<Expression> parse_formula(const Text& text, std::string_view part, Report& report);

}  // namespace civrules::syntax
