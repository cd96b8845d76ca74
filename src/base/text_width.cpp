#include "base/text_width.hpp"

#include <utf8proc.h>

#include "base/utf8.hpp"

namespace civrules {
namespace {

/// An invalid byte takes one column, as its replacement will. So does a tab.
int columns_of(const Utf8Character& character) {
  const char32_t code_point = character.code_point.value_or(' ');
  return code_point <= '~' ? 1 : utf8proc_charwidth(static_cast<utf8proc_int32_t>(code_point));
}

}  // namespace

int width_of(std::string_view text) {
  int columns = 0;
  while (!text.empty()) {
    const Utf8Character character = first_character(text);
    columns += columns_of(character);
    text.remove_prefix(character.bytes);
  }
  return columns;
}

std::string_view start_within(std::string_view text, int columns) {
  std::size_t end = 0;
  while (end < text.size()) {
    const Utf8Character character = first_character(text.substr(end));
    columns -= columns_of(character);
    if (columns < 0) {
      break;
    }
    end += character.bytes;
  }
  return text.substr(0, end);
}

}  // namespace civrules
