#include "console/text/string_helpers.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace civrules::console {

std::string first_sentence(std::string_view text) {
  const std::string_view paragraph = trim(text).substr(0, trim(text).find('\n'));
  const std::size_t stop = paragraph.find(". ");
  return std::string(stop == std::string_view::npos ? paragraph : paragraph.substr(0, stop + 1));
}

std::string as_sentence(std::string_view text) {
  std::string whole(text);
  if (!whole.empty() && whole.front() >= 'a' && whole.front() <= 'z') {
    whole.front() = static_cast<char>(whole.front() - 'a' + 'A');
  }
  const bool ended =
      whole.empty() || std::string_view(".?!:").find(whole.back()) != std::string_view::npos;
  return ended ? whole : whole + ".";
}

}  // namespace civrules::console
