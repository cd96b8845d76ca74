#include "syntax/lua/lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/utf8.hpp"
#include "syntax/encoding.hpp"
#include "syntax/lua/tree.hpp"

namespace civrules::syntax {
namespace {

constexpr auto keywords = std::to_array<std::string_view>(
    {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
     "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
     "repeat",   "return", "then", "true", "until",  "while"});
constexpr auto long_symbols =
    std::to_array<std::string_view>({"...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"});
constexpr std::string_view short_symbols = "+-*/%^#&~|<>=(){}[];:,.";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_hex_digit(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

bool is_name_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool is_line_break(char c) {
  return c == '\n' || c == '\r';
}

bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

/// Nothing if there are no digits, or too many.
std::optional<std::uint32_t> value_of(std::string_view digits, int base) {
  std::uint32_t value = 0;
  const auto result = std::from_chars(digits.begin(), digits.end(), value, base);
  return result.ec == std::errc() ? std::optional(value) : std::nullopt;
}

}  // namespace

void throw_lua_error(Span span, std::string message, std::string_view advice) {
  throw LuaSyntaxError{{.code = code::syntax,
                        .span = span,
                        .message = std::move(message),
                        .advice = std::string(advice)}};
}

std::string_view without_lua_preamble(std::string_view text) {
  text.remove_prefix(byte_order_mark_size(text));
  return text.substr(text.starts_with('#') ? std::min(text.find('\n'), text.size()) : 0);
}

LuaLexer::LuaLexer(SourceText source) : source_(source) {
  at_ = source.text.size() - without_lua_preamble(source.text).size();
}

char LuaLexer::peek(std::size_t ahead) const {
  return at_ + ahead < source_.text.size() ? source_.text[at_ + ahead] : '\0';
}

bool LuaLexer::skip(std::string_view text) {
  const bool found = source_.text.substr(at_).starts_with(text);
  at_ += found ? text.size() : 0;
  return found;
}

bool LuaLexer::skip_line_break() {
  return skip("\r\n") || skip("\n\r") || skip("\n") || skip("\r");
}

void LuaLexer::skip_while(bool (*test)(char)) {
  while (at_ < source_.text.size() && test(peek())) {
    ++at_;
  }
}

void LuaLexer::skip_space_and_comments() {
  for (skip_while(is_space); skip("--"); skip_while(is_space)) {
    if (long_bracket_length() > 0) {
      read_long_text("comment");
    } else {
      skip_while([](char c) { return !is_line_break(c); });
    }
  }
}

Span LuaLexer::span_from(std::size_t start) const {
  return source_.span_of(source_.text.substr(start, at_ - start));
}

std::size_t LuaLexer::long_bracket_length() const {
  std::size_t length = 1;
  while (peek() == '[' && peek(length) == '=') {
    ++length;
  }
  return peek() == '[' && peek(length) == '[' ? length + 1 : 0;
}

std::string LuaLexer::read_long_text(std::string_view what) {
  const std::size_t start = at_;
  at_ += long_bracket_length();
  const std::string closer = "]" + std::string(at_ - start - 2, '=') + "]";
  const std::size_t end = source_.text.find(closer, at_);
  if (end == std::string_view::npos) {
    throw_lua_error(span_from(start), fmt::format("this {} has no closing {}", what, closer));
  }
  skip_line_break();
  std::string value;
  while (at_ < end) {
    value += skip_line_break() ? '\n' : source_.text[at_++];
  }
  at_ += closer.size();
  return value;
}

std::string LuaLexer::read_quoted() {
  const std::size_t start = at_++;
  std::string value;
  while (!skip(source_.text.substr(start, 1))) {
    if (at_ == source_.text.size() || is_line_break(peek())) {
      throw_lua_error(span_from(start), "this string has no closing quote");
    }
    if (peek() == '\\') {
      value += read_escape();
    } else {
      value += source_.text[at_++];
    }
  }
  return value;
}

std::string LuaLexer::read_escape() {
  constexpr std::string_view letters = "abfnrtv\\\"'";
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\\"'";
  constexpr std::uint32_t largest_byte = 255;
  const std::size_t start = at_++;
  if (const std::size_t letter = letters.find(peek()); letter != std::string_view::npos) {
    ++at_;
    return {meanings[letter]};
  }
  if (skip_line_break()) {
    return "\n";
  }
  if (skip("z")) {
    skip_while(is_space);
    return "";
  }
  if (skip("u{")) {
    return read_code_point(start);
  }
  const bool is_hex = peek() == 'x' && is_hex_digit(peek(1)) && is_hex_digit(peek(2));
  at_ += is_hex ? 3 : 0;
  while (!is_hex && at_ - start <= 3 && is_digit(peek())) {
    ++at_;
  }
  const std::string_view digits = source_.text.substr(start, at_ - start).substr(is_hex ? 2 : 1);
  const auto byte = value_of(digits, is_hex ? 16 : 10);
  if (!byte || *byte > largest_byte) {
    throw_lua_error(span_from(start), "this is not an escape that Lua has",
                    R"(write \\ for a backslash)");
  }
  return {static_cast<char>(*byte)};
}

std::string LuaLexer::read_code_point(std::size_t start) {
  constexpr std::uint32_t largest = 0x7FFF'FFFF;
  const std::size_t first_digit = at_;
  skip_while(is_hex_digit);
  const auto value = value_of(source_.text.substr(first_digit, at_ - first_digit), 16);
  if (!value || *value > largest || !skip("}")) {
    throw_lua_error(span_from(start), "this is not the escape of a code point");
  }
  return utf8_of(*value);
}

void LuaLexer::read_number() {
  const std::size_t start = at_;
  const bool is_hex = skip("0x") || skip("0X");
  const auto skip_digits = [&](bool hex) {
    const std::size_t first = at_;
    skip_while(hex ? is_hex_digit : is_digit);
    return at_ > first;
  };
  bool is_valid = skip_digits(is_hex);
  if (skip(".")) {
    is_valid = skip_digits(is_hex) || is_valid;
  }
  if (skip(is_hex ? "p" : "e") || skip(is_hex ? "P" : "E")) {
    at_ += peek() == '+' || peek() == '-' ? 1 : 0;
    is_valid = skip_digits(false) && is_valid;
  }
  const std::size_t end = at_;
  skip_while([](char c) { return is_name_character(c) || c == '.'; });
  if (!is_valid || at_ > end) {
    throw_lua_error(span_from(start), "this is not a number");
  }
}

void LuaLexer::read_symbol() {
  const std::size_t start = at_;
  if (std::ranges::any_of(long_symbols, [&](std::string_view symbol) { return skip(symbol); })) {
    return;
  }
  if (skip("!=")) {
    throw_lua_error(span_from(start), "Lua has no operator !=", "write ~=");
  }
  const std::string_view rest = source_.text.substr(at_);
  at_ += first_character(rest).bytes;
  if (short_symbols.find(rest.front()) == std::string_view::npos) {
    throw_lua_error(span_from(start), "this character can stand only in a string or a comment",
                    advice_on_quotes(rest));
  }
}

LuaToken LuaLexer::next() {
  using Kind = LuaToken::Kind;
  skip_space_and_comments();
  const std::size_t start = at_;
  LuaToken token;
  if (at_ == source_.text.size()) {
    token.kind = Kind::end;
  } else if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
    token.kind = Kind::number;
    read_number();
  } else if (is_name_character(peek())) {
    skip_while(is_name_character);
    const bool is_keyword =
        std::ranges::binary_search(keywords, source_.text.substr(start, at_ - start));
    token.kind = is_keyword ? Kind::symbol : Kind::name;
  } else if (peek() == '"' || peek() == '\'') {
    token = {.kind = Kind::string, .value = read_quoted()};
  } else if (long_bracket_length() > 0) {
    token = {.kind = Kind::string, .value = read_long_text("string")};
  } else {
    token.kind = Kind::symbol;
    read_symbol();
  }
  token.text = source_.text.substr(start, at_ - start);
  token.span = span_from(start);
  return token;
}

}  // namespace civrules::syntax
