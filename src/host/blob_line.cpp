#include "host/blob_line.hpp"

#include "base/utf8.hpp"

namespace civrules::host {

std::string escaped(std::string_view name) {
  const bool is_text = is_utf8(name);
  std::string text;
  for (const char each : name) {
    const auto byte = static_cast<unsigned char>(each);
    const bool plain = byte >= ' ' && byte != '%' && (is_text || byte < 0x80U);
    text += plain ? std::string(1, each) : fmt::format("%{:02X}", static_cast<int>(byte));
  }
  return text;
}

std::string unescaped(std::string_view text) {
  std::string name;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '%') {
      name += static_cast<char>(parse_field<std::uint8_t>(text.substr(at + 1, 2), 16));
      at += 2;
    } else {
      name += text[at];
    }
  }
  return name;
}

}  // namespace civrules::host
