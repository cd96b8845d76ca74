#include "base/text_width.hpp"

#include <clocale>
#include <cwchar>

namespace civrules {
namespace {

struct Letter {
  std::size_t bytes = 1;
  int columns = 1;
};

/// The C library has Unicode's tables. What it does not know takes one column.
int columns_of(std::string_view letter) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  // Unlike setlocale(), this leaves other threads alone.
  const locale_t previous = uselocale(utf8);
  wchar_t code = 0;
  std::mbstate_t state{};
  const bool is_valid = std::mbrtowc(&code, letter.data(), letter.size(), &state) == letter.size();
  const int columns = is_valid ? wcwidth(code) : -1;
  uselocale(previous);
  return columns < 0 ? 1 : columns;
}

Letter first_letter(std::string_view text) {
  if (static_cast<unsigned char>(text.front()) < 0x80U) {
    return {};
  }
  std::size_t bytes = 1;
  while (bytes < text.size() && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80U) {
    ++bytes;
  }
  return {bytes, columns_of(text.substr(0, bytes))};
}

}  // namespace

int width_of(std::string_view text) {
  int columns = 0;
  while (!text.empty()) {
    const Letter letter = first_letter(text);
    columns += letter.columns;
    text.remove_prefix(letter.bytes);
  }
  return columns;
}

std::string_view start_within(std::string_view text, int columns) {
  std::size_t end = 0;
  while (end < text.size()) {
    const Letter letter = first_letter(text.substr(end));
    columns -= letter.columns;
    if (columns < 0) {
      break;
    }
    end += letter.bytes;
  }
  return text.substr(0, end);
}

}  // namespace civrules
