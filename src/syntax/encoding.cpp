#include "syntax/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include <fmt/core.h>
#include <iconv.h>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "syntax/source_text.hpp"

namespace civrules::syntax {
namespace {

using namespace std::string_view_literals;

/// An encoding that a file announces by its byte order mark.
struct MarkedEncoding {
  /// It is one code unit long.
  std::string_view mark;
  /// As iconv knows it.
  const char* name;
};

/// The first mark begins with the third, so the order matters.
constexpr std::array<MarkedEncoding, 4> marked_encodings{{{"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                          {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                          {"\xFF\xFE", "UTF-16LE"},
                                                          {"\xFE\xFF", "UTF-16BE"}}};

/// The first bytes of each kind of compressed file, and what to tell the user.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> compressions{
    {{"\x1F\x8B", "is compressed with gzip; unpack it"},
     {"BZh91AY", "is compressed with bzip2; unpack it"},
     {"\xFD"
      "7zXZ",
      "is compressed with xz; unpack it"}}};

Result<std::string, DecodeError> convert(std::string bytes, const MarkedEncoding& encoding,
                                         InvalidCodeUnitPolicy invalid) {
  iconv_t descriptor = iconv_open("UTF-8", encoding.name);
  if (reinterpret_cast<std::intptr_t>(descriptor) == -1) {
    return DecodeError{fmt::format("is {}, which this system cannot convert", encoding.name)};
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> closer(descriptor,
                                                                                 iconv_close);

  // Two bytes of input become three at most.
  std::string text(bytes.size() / 2 * 3, '\0');
  char* input = bytes.data();
  char* output = text.data();
  std::size_t input_left = bytes.size();
  std::size_t output_left = text.size();
  while (iconv(descriptor, &input, &input_left, &output, &output_left) != 0) {
    if (invalid == InvalidCodeUnitPolicy::refuse) {
      return DecodeError{fmt::format("is not valid {} on line {}; save it as UTF-8", encoding.name,
                                     std::count(text.data(), output, '\n') + 1)};
    }
    const std::size_t unit = std::min(encoding.mark.size(), input_left);
    input += unit;
    input_left -= unit;
  }
  text.resize(text.size() - output_left);
  return text;
}

}  // namespace

Result<std::string, DecodeError> to_utf8(std::string bytes, InvalidCodeUnitPolicy invalid) {
  for (const MarkedEncoding& encoding : marked_encodings) {
    if (bytes.starts_with(encoding.mark)) {
      return convert(std::move(bytes), encoding, invalid);
    }
  }
  for (const auto& [mark, reason] : compressions) {
    if (bytes.starts_with(mark)) {
      return DecodeError{std::string(reason)};
    }
  }
  if (bytes.find('\0') != std::string::npos) {
    return DecodeError{"is not text, or is UTF-16 with no byte order mark; save it as UTF-8"};
  }
  if (bytes.find('\n') == std::string::npos && trim(bytes).find('\r') != std::string::npos) {
    return DecodeError{"ends its lines with a carriage return alone; save it with line feeds"};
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
