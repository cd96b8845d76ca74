#include "syntax/section_values.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/text.hpp"

namespace civrules::syntax {
namespace {

constexpr auto npos = std::string_view::npos;

struct EscapeSequence {
  std::size_t length;
  std::string_view meaning;
};

/// Decodes the escape at the start of `text`, which is a backslash.
EscapeSequence escape_at(std::string_view text, StringQuoting quoting,
                         SyntaxVariant syntax_variant) {
  const bool is_freeciv21 = syntax_variant == SyntaxVariant::freeciv21;
  const bool crlf = quoting != StringQuoting::file && text.starts_with("\\\r\n");
  if (crlf || text.starts_with("\\\n")) {
    return {crlf ? 3U : 2U, is_freeciv21 && quoting != StringQuoting::escaped ? "\n" : ""};
  }
  if (quoting != StringQuoting::escaped) {
    return {1, "\\"};
  }
  if (text.starts_with("\\n")) {
    return {2, "\n"};
  }
  return is_freeciv21 && text.starts_with("\\\\") ? EscapeSequence{2, "\\"} : EscapeSequence{1, ""};
}

/// Calls `emit` with each decoded piece and the offset in `inside` that it came from.
void for_each_piece(std::string_view inside, StringQuoting quoting, SyntaxVariant syntax_variant,
                    const auto& emit) {
  std::size_t backslash = inside.find('\\');
  std::size_t carriage = quoting == StringQuoting::file ? npos : inside.find('\r');
  for (std::size_t at = 0; at < inside.size();) {
    backslash = backslash < at ? inside.find('\\', at) : backslash;
    carriage = carriage < at ? inside.find('\r', at) : carriage;
    const std::size_t stop = std::min({backslash, carriage, inside.size()});
    if (stop > at) {
      emit(inside.substr(at, stop - at), at);
      at = stop;
    } else if (at == backslash) {
      const EscapeSequence escape = escape_at(inside.substr(at), quoting, syntax_variant);
      emit(escape.meaning, at);
      at += escape.length;
    } else {
      const bool in_line_break =
          inside.substr(at).starts_with("\r\n") || inside.substr(0, at).ends_with('\n');
      emit(in_line_break ? "" : "\r", at);
      ++at;
    }
  }
}

}  // namespace

std::size_t string_length(std::string_view text) {
  if (text.empty()) {
    return npos;
  }
  for (auto end = text.find(text[0], 1); end != npos; end = text.find(text[0], end + 1)) {
    std::size_t backslashes = 0;
    while (text[end - 1 - backslashes] == '\\') {
      ++backslashes;
    }
    if (backslashes % 2 == 0) {
      return end + 1;
    }
  }
  return npos;
}

void decode(std::string_view inside, StringQuoting quoting, SyntaxVariant syntax_variant,
            std::string& decoded) {
  decoded.clear();
  for_each_piece(inside, quoting, syntax_variant,
                 [&](std::string_view piece, std::size_t /*offset*/) { decoded += piece; });
}

LocatedString text_of(const EntryValue& value, const SourceFiles& sources,
                      SyntaxVariant syntax_variant) {
  const std::string_view literal = sources.text(value.span);
  if (!value.is_string() || literal.size() < 2 || literal.starts_with('*')) {
    return LocatedString(value.token());
  }
  const Span inside{value.span.file, value.span.offset + 1, value.span.length - 2};
  LocatedString text(inside);
  for_each_piece(sources.text(inside),
                 literal.starts_with('$') ? StringQuoting::raw : StringQuoting::escaped,
                 syntax_variant, [&](std::string_view piece, std::size_t offset) {
                   text.append(piece, inside.offset + static_cast<std::uint32_t>(offset));
                 });
  return text;
}

std::optional<ParsedInteger> integer_of(std::string_view text, SyntaxVariant syntax_variant) {
  using Wide = std::numeric_limits<std::int64_t>;
  const bool is_freeciv21 = syntax_variant == SyntaxVariant::freeciv21;
  const int base = is_freeciv21 && text[text.find_first_not_of("+-")] == '0' ? 8 : 10;
  text.remove_prefix(text.starts_with('+') ? 1 : 0);

  std::int64_t wide = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), wide, base);
  if (error == std::errc::result_out_of_range) {
    wide = text.starts_with('-') ? Wide::min() : Wide::max();
  }
  const ParsedInteger integer{static_cast<std::int32_t>(wide),
                              static_cast<std::int32_t>(wide) != wide};
  const bool whole = stop == text.data() + text.size();
  return whole && !(is_freeciv21 && integer.wrapped) ? std::optional(integer) : std::nullopt;
}

std::optional<bool> boolean_of(std::string_view word, SyntaxVariant syntax_variant) {
  const auto spells = [&](std::string_view name) {
    return same_name(
        syntax_variant == SyntaxVariant::freeciv21 ? word : word.substr(0, name.size()), name);
  };
  if (spells("TRUE")) {
    return true;
  }
  return spells("FALSE") ? std::optional(false) : std::nullopt;
}

}  // namespace civrules::syntax
