#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <boost/spirit/home/x3.hpp>

#include "base/codes.hpp"

// What the grammars of this folder share. Only their source files include it.
//
// A grammar has no X3 attributes: it calls a builder's methods with what it has matched. It commits
// to an alternative before any call, so it never backtracks over one. Character sets are spelt out,
// because X3's own abort on bytes beyond ASCII in Boost 1.74.

namespace civrules::syntax::grammar {

namespace x3 = boost::spirit::x3;

/// A syntax error. A grammar or its builder throws it, and parse() catches it.
struct ParseError {
  /// The faulty part of the input.
  std::string_view where;
  std::string message;
  std::string hint;
  DiagnosticCode code = code::syntax;
};

/// The key under which X3's context holds the builder.
struct BuilderTag;

auto& builder_of(const auto& context) {
  return x3::get<BuilderTag>(context);
}

/// Matches as `parser` does, then calls the builder's `Method`, with the match if it takes one.
template <auto Method>
auto on_match(const auto& parser) {
  const auto action = [](auto& context) {
    auto& builder = builder_of(context);
    if constexpr (requires { (builder.*Method)(); }) {
      (builder.*Method)();
    } else {
      (builder.*Method)(std::string_view(x3::_attr(context).begin(), x3::_attr(context).end()));
    }
  };
  return x3::omit[x3::raw[parser][action]];
}

/// Consumes no input, and succeeds only if the builder's `Method` returns true.
template <auto Method>
auto when() {
  return x3::eps[([](auto& context) { x3::_pass(context) = (builder_of(context).*Method)(); })];
}

/// Throws a ParseError that points to the next character.
inline auto fail(std::string_view message, std::string_view hint = {}) {
  return x3::eps[([message, hint](auto& context) {
    const auto rest = x3::_where(context);
    throw ParseError{
        {rest.begin(), rest.empty() ? 0U : 1U}, std::string(message), std::string(hint)};
  })];
}

/// Makes a parser of a function, for long runs that memchr crosses faster than X3's repetition
/// does. `Length` gives how many bytes of the text match, or npos for no match.
template <std::size_t (*Length)(std::string_view)>
struct FunctionParser : x3::parser<FunctionParser<Length>> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  bool parse(const char*& first, const char* last, const auto& /*context*/, auto& /*rule*/,
             auto& /*attribute*/) const {
    const std::size_t length = Length({first, last});
    first += length == std::string_view::npos ? 0 : length;
    return length != std::string_view::npos;
  }
};

/// Moves `first` past the match. The grammar must either match or throw.
std::optional<ParseError> parse(const char*& first, const char* last, const auto& parser,
                                auto& builder) {
  try {
    // x3::with would copy the whole grammar, which costs more than reading a line.
    parser.parse(first, last, x3::make_context<BuilderTag>(builder), x3::unused, x3::unused);
    return std::nullopt;
  } catch (ParseError& fault) {
    return std::move(fault);
  }
}

inline const auto digit = x3::char_('0', '9');
inline const auto letter = x3::char_('a', 'z') | x3::char_('A', 'Z');

}  // namespace civrules::syntax::grammar
