#pragma once

#include <string>

namespace civrules::cli {

/// The folder that holds `rulesets` and `data`: the source tree for a program that is still in its
/// build folder, or else where they were installed.
std::string bundled_files_folder();
/// The folder for the user's saved games and seat tokens. Throws an ExitError if the user has no
/// home folder.
std::string user_data_folder();
/// Makes `name` in the data folder, and gives its path. Each missing folder on the way gets mode
/// 0700, as the XDG specification asks. Throws an ExitError if it cannot.
std::string make_data_subfolder(const std::string& name);
/// Where the user's civrules.ini is. Empty if the user has no home folder.
std::string user_config_folder();

}  // namespace civrules::cli
