#pragma once

#include <string>

#include "base/failure.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author {

/// What `civrules new` is to make.
struct Starter {
  /// The folder of files to copy. A name loses its `.in`.
  std::string pattern;
  /// Its last part is the plugin's name.
  std::string folder;
  /// As the user named it: a name, or the path of a folder.
  std::string ruleset;
};

/// Writes a small plugin that suits the rules, in a folder that is new or empty.
[[nodiscard]] std::optional<Failure> start_plugin(const Starter& starter, const Ruleset& rules);

}  // namespace civrules::author
