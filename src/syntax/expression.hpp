#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "syntax/source_text.hpp"

// Parsers of the small languages that are written inside strings. Each takes a part of a
// LocatedString, which must outlive the result. On a syntax error it reports it and gives nothing.

namespace civrules::syntax {

/// A node of the syntax tree of a condition, factor, effect or formula. Its names are not resolved
/// yet.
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
  /// Whether it was written in round brackets.
  bool bracketed = false;
};

/// Parses a condition, factor or effect of a discovery. They share one grammar, so the caller,
/// which resolves the names, also checks which operators may stand where.
std::optional<Expression> parse_expression(const LocatedString& text, std::string_view part,
                                           Report& report);
/// Parses `'first', 'second'`, and gives the items as views of the text.
std::optional<std::vector<std::string_view>> parse_quoted_list(const LocatedString& text,
                                                               Report& report);
/// Parses arithmetic on whole numbers, such as `min(8, 1 + rand(size))`.
std::optional<Expression> parse_formula(const LocatedString& text, std::string_view part,
                                        Report& report);

}  // namespace civrules::syntax
