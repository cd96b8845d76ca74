#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "console/terminal/terminal.hpp"

namespace civrules::console {

/// The result of pressing Tab at the end of a line.
struct TabCompletion {
  /// The text being completed: a suffix of the line, and a prefix of each name.
  std::string typed;
  /// The matching names, sorted.
  std::vector<std::string> names;
  /// What replaces `typed`: the only match, or the common prefix of all. Empty if that would add
  /// nothing.
  std::string replacement;
};

TabCompletion completion_of(std::string_view line, const Terminal::Completer& offers);

}  // namespace civrules::console
