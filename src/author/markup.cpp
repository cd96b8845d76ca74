#include "author/markup.hpp"

#include "base/utf8.hpp"

namespace civrules::author {

std::string markup_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    switch (letter) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      // In an attribute, a plain tab would be read as a space.
      case '\t': escaped += "&#9;"; break;
      default: escaped += letter;
    }
    // XML forbids these two code points, even as character references.
    if (escaped.ends_with("\uFFFE") || escaped.ends_with("\uFFFF")) {
      constexpr std::string_view replacement = "\uFFFD";
      escaped.replace(escaped.size() - replacement.size(), replacement.size(), replacement);
    }
  }
  return escaped;
}

}  // namespace civrules::author
