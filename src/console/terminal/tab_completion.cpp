#include "console/terminal/tab_completion.hpp"

#include <algorithm>

#include "base/sort_uniquely.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "command/words.hpp"

namespace civrules::console {
namespace {

/// Where the word that is being typed begins.
std::size_t start_of_last_word(std::string_view line) {
  if (std::ranges::count(line, '"') % 2 == 1) {
    return line.rfind('"');
  }
  return line.rfind(' ') + 1;
}

std::string_view common_start(const std::vector<std::string>& words) {
  std::string_view common = words.front();
  for (const std::string_view word : words) {
    while (!same_name(word.substr(0, common.size()), common) || !is_utf8(common)) {
      common.remove_suffix(1);
    }
  }
  return common;
}

std::vector<std::string> beginning_with(std::string_view start, std::vector<std::string> names) {
  std::erase_if(names, [&](std::string_view name) {
    return !same_name(name.substr(0, start.size()), start) || printable(name) != name;
  });
  sort_uniquely(names);
  return names;
}

std::string replacement_for(std::string_view start, const std::vector<std::string>& names) {
  if (names.size() == 1) {
    return command::as_word(names.front()) + ' ';
  }
  const std::string_view common = common_start(names);
  std::string word = common.size() > start.size() ? command::as_word(common) : "";
  if (word.ends_with('"')) {
    word.pop_back();
  }
  return word;
}

}  // namespace

TabCompletion completion_of(std::string_view line, const Terminal::Completer& offers) {
  // A name of several words needs no quotes, so its start may lie further back.
  for (std::size_t from = start_of_last_word(line);;
       from = start_of_last_word(line.substr(0, from - 1))) {
    const std::string_view typed = line.substr(from);
    const std::string_view start = typed.substr(typed.starts_with('"') ? 1 : 0);
    const std::vector<std::string> names = beginning_with(start, offers(line.substr(0, from)));
    if (!names.empty()) {
      return {std::string(typed), names, replacement_for(start, names)};
    }
    if (from == 0) {
      return {};
    }
  }
}

}  // namespace civrules::console
