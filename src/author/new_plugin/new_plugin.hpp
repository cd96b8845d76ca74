#pragma once

#include <string>

#include "base/failure.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author {

/// The plugin that `civrules new` is asked to create.
struct NewPluginRequest {
  /// The files to copy. A file's name loses a final `.in`.
  std::string template_folder;
  /// The folder to create, whose last component is the plugin's name.
  std::string folder;
  /// The ruleset as the user gave it: a name, or the path of a folder.
  std::string ruleset;
};

/// Writes a small plugin that suits the rules, in a folder that is new or empty.
[[nodiscard]] std::optional<Failure> create_plugin(const NewPluginRequest& plugin,
                                                   const Ruleset& rules);

}  // namespace civrules::author
