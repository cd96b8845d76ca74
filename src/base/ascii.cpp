#include "base/ascii.hpp"

#include <utf8proc.h>

#include "base/text_width.hpp"
#include "base/utf8.hpp"

namespace civrules {

std::string in_ascii(std::string_view text) {
  constexpr int last_ascii = 0x7F;
  std::string plain;
  while (!text.empty()) {
    const auto [code_point, bytes] = first_character(text);
    utf8proc_int32_t base = 0;
    const utf8proc_ssize_t count = utf8proc_decompose_char(
        static_cast<utf8proc_int32_t>(code_point.value_or('?')), &base, 1,
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK), nullptr);
    plain.append(static_cast<std::size_t>(width_of(text.substr(0, bytes))),
                 count == 1 && base <= last_ascii ? static_cast<char>(base) : '?');
    text.remove_prefix(bytes);
  }
  return plain;
}

}  // namespace civrules
