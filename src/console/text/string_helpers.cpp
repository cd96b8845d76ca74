#include "console/text/string_helpers.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace civrules::console {

std::string first_sentence(std::string_view text) {
  const std::string_view paragraph = trim(text).substr(0, trim(text).find('\n'));
  const std::size_t stop = paragraph.find(". ");
  return std::string(stop == std::string_view::npos ? paragraph : paragraph.substr(0, stop + 1));
}

std::string as_sentence(std::string_view text) {
  const std::string whole = capitalised(text);
  const bool ended =
      whole.empty() || std::string_view(".?!:").find(whole.back()) != std::string_view::npos;
  return ended ? whole : whole + ".";
}

std::string_view without_last_character(std::string_view text) {
  std::size_t last = 0;
  for (std::size_t at = 0; at < text.size(); at += first_character(text.substr(at)).bytes) {
    last = at;
  }
  return text.substr(0, last);
}

}  // namespace civrules::console
