#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "console/terminal.hpp"

namespace civrules::console {

/// What Tab makes of the end of a line.
struct Completion {
  /// The end of the line, which begins each of the names.
  std::string typed;
  /// In order. None if nothing fits.
  std::vector<std::string> names;
  /// For `typed`: the one name, or as much as all share. Empty if that would add nothing.
  std::string replacement;
};

Completion completion_of(std::string_view line, const Terminal::Completer& offers);

}  // namespace civrules::console
