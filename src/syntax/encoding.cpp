#include "syntax/encoding.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "syntax/text.hpp"

namespace civrules::syntax {
namespace {

using namespace std::string_view_literals;

struct WideEncoding {
  std::string_view mark;
  bool big_endian;
};

constexpr std::array<WideEncoding, 4> wide_encodings{
    {{"\xFF\xFE\0\0"sv, false}, {"\0\0\xFE\xFF"sv, true}, {"\xFF\xFE", false}, {"\xFE\xFF", true}}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 3> compressions{
    {{"\x1F\x8B", "is compressed with gzip; unpack it"},
     {"BZh91AY", "is compressed with bzip2; unpack it"},
     {"\xFD"
      "7zXZ",
      "is compressed with xz; unpack it"}}};

std::string from_wide(std::string_view bytes, const WideEncoding& encoding) {
  const std::size_t width = encoding.mark.size();
  std::string text;
  char32_t high_half = 0;
  for (; bytes.size() >= width; bytes.remove_prefix(width)) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < width; ++i) {
      unit =
          unit << 8U | static_cast<unsigned char>(bytes[encoding.big_endian ? i : width - 1 - i]);
    }
    if (unit >= 0xD800 && unit < 0xDC00) {
      high_half = unit;
      continue;
    }
    append_utf8(join_surrogates(std::exchange(high_half, 0), unit), text);
  }
  return text;
}

}  // namespace

char32_t join_surrogates(char32_t high, char32_t low) {
  const bool is_pair = high >= 0xD800 && high < 0xDC00 && low >= 0xDC00 && low < 0xE000;
  return is_pair ? 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00) : low;
}

void append_utf8(char32_t character, std::string& text) {
  if (character > 0x10FFFF || (character >= 0xD800 && character < 0xE000)) {
    character = 0xFFFD;
  }
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  unsigned trailing = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
  text += static_cast<char>(0xFF80U >> trailing | character >> 6 * trailing);
  while (trailing-- > 0) {
    text += static_cast<char>(0x80U | (character >> 6 * trailing & 0x3FU));
  }
}

Result<std::string, NotText> to_utf8(std::string bytes) {
  for (const WideEncoding& encoding : wide_encodings) {
    if (bytes.starts_with(encoding.mark)) {
      return from_wide(bytes, encoding);
    }
  }
  for (const auto& [mark, reason] : compressions) {
    if (bytes.starts_with(mark)) {
      return NotText{reason};
    }
  }
  if (bytes.find('\0') != std::string::npos) {
    return NotText{"is not text, or is UTF-16 with no byte order mark; save it as UTF-8"};
  }
  if (bytes.find('\n') == std::string::npos && trim(bytes).find('\r') != std::string::npos) {
    return NotText{"ends its lines with a carriage return alone; save it with line feeds"};
  }
  return bytes;
}

bool check_utf8(FileId file, Severity severity, Report& report) {
  const std::string_view text = report.sources().text(file);
  if (is_utf8(text)) {
    return true;
  }
  const auto lines = split(text, '\n');
  const std::string_view line = trim(*std::ranges::find_if_not(lines, is_utf8));
  const Span span = SourceText{file, text}.span_of(line);
  report.add(severity, code::encoding, span, "this line is not valid UTF-8, and may be Latin-1")
      .hint("save the file as UTF-8");
  return false;
}

std::string_view advice_on_quotes(std::string_view text) {
  const bool is_curly =
      text.starts_with("\u201C") || text.starts_with("\u201D") || text.starts_with("\u2018");
  return is_curly ? "a string takes straight quotes" : "";
}

}  // namespace civrules::syntax
