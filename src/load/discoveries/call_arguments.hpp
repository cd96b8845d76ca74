#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "load/sections/field_reader.hpp"
#include "syntax/expression.hpp"

namespace civrules::load {

/// Which cell or group a call is about. The June 2019 dialect of Worlds gives it as the first
/// argument.
enum class DiscoveryCallSubject : std::uint8_t { self, neighbour, self_or_neighbour };

/// The values that a decimal argument may have. They are kept as text, so that no binary rounding
/// affects them.
struct DecimalRange {
  std::string_view min;
  std::string_view max;
  /// The default. Empty if the argument is required.
  std::string_view fallback;
};

/// Consumes the arguments of a call in the discovery language from left to right, and reports the
/// first that is wrong.
class DiscoveryCallArguments {
 public:
  DiscoveryCallArguments(const syntax::Expression& call, Report& report)
      : call_(call), rest_(call.arguments), report_(report) {}

  /// Consumes the subject, or returns `self` if none is written.
  DiscoveryCallSubject subject();
  bool empty() const { return rest_.empty(); }
  /// Consumes any argument. `what` names it in the error if it is missing, as in "a knowledge".
  std::optional<Token> text(std::string_view what);
  /// Consumes a name made of letters, digits, underscores and the characters in `also`.
  std::optional<Token> identifier(std::string_view what, std::string_view also = {});
  /// Consumes a number and returns it in fixed point, with `unit` as 1. A unit of 1 accepts only
  /// whole numbers.
  std::int64_t number(const DecimalRange& interval, std::int64_t unit);
  /// Reports an argument that is left over. Returns whether the call had no error.
  bool finish();

 private:
  const syntax::Expression& call_;
  std::span<const Token> rest_;
  Report& report_;
  bool failed_ = false;
};

}  // namespace civrules::load
