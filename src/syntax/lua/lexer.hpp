#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/report.hpp"
#include "syntax/source_text.hpp"

namespace civrules::syntax {

/// Thrown by the lexer and the parser of Lua, and caught in `parse_lua`.
struct LuaSyntaxError {
  Diagnostic fault;
};

[[noreturn]] void throw_lua_error(Span span, std::string message, std::string_view advice = {});

struct LuaToken {
  /// A `symbol` is a keyword, an operator or punctuation.
  enum class Kind : std::uint8_t { end, name, symbol, number, string };

  Kind kind = Kind::end;
  /// As it is written.
  std::string_view text;
  Span span;
  /// A string with its escapes decoded.
  std::string value;

  bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
};

class LuaLexer {
 public:
  explicit LuaLexer(SourceText source);

  LuaToken next();

 private:
  char peek(std::size_t ahead = 0) const;
  bool skip(std::string_view text);
  bool skip_line_break();
  void skip_while(bool (*test)(char));
  void skip_space_and_comments();
  Span span_from(std::size_t start) const;

  /// The length of the `[[` or `[==[` that comes next, or 0.
  std::size_t long_bracket_length() const;
  std::string read_long_text(std::string_view what);
  std::string read_quoted();
  std::string read_escape();
  std::string read_code_point(std::size_t start);
  void read_number();
  void read_symbol();

  SourceText source_;
  std::size_t at_ = 0;
};

}  // namespace civrules::syntax
