#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "load/files/file_finder.hpp"

// The names that Freeciv's data gives to rulesets besides those of their folders: that of a server
// script NAME.serv and, from 3.2, the one that a .modpack file states.

namespace civrules::load {

/// The name of the folder that the script `file` on the data path selects with `rulesetdir`. Warns
/// of the script's other commands, which are not run.
std::optional<std::string> ruleset_of_script(std::string_view file, FileFinder& finder);

/// The name of the folder for which a modpack or a server script of this name stands.
std::optional<std::string> ruleset_behind_name(std::string_view name, FileFinder& finder);

}  // namespace civrules::load
