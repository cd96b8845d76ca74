#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "load/fields.hpp"
#include "syntax/expression.hpp"

namespace civrules::load {

/// The first argument of a call in the June 2019 dialect of Worlds.
enum class Subject : std::uint8_t { self, neighbour, self_or_neighbour };

/// What a decimal argument may be. They are text, so that no binary fraction comes into it.
struct Interval {
  std::string_view min;
  std::string_view max;
  /// Empty if the argument is required.
  std::string_view fallback;
};

/// Takes the arguments of a call from the front, and reports the first that is wrong.
class Arguments {
 public:
  Arguments(const syntax::Expression& call, Report& report)
      : call_(call), rest_(call.arguments), report_(report) {}

  /// `self` if none is written.
  Subject subject();
  bool empty() const { return rest_.empty(); }
  /// `what` is for the message if it is missing, as in "a knowledge".
  std::optional<Token> text(std::string_view what);
  /// Letters, digits, underscores and whatever is in `also`.
  std::optional<Token> identifier(std::string_view what, std::string_view also = {});
  /// In parts, `unit` of which make 1. A unit of 1 asks for a whole number.
  std::int64_t number(const Interval& interval, std::int64_t unit);
  /// Whether all was well, and nothing is left over.
  bool finish();

 private:
  const syntax::Expression& call_;
  std::span<const Token> rest_;
  Report& report_;
  bool failed_ = false;
};

}  // namespace civrules::load
