#pragma once

#include <string>

namespace civrules::cli {

/// The folder that holds `rulesets` and `data`: the source tree for a program that is still in its
/// build folder, or else where they were installed.
std::string own_files_folder();
/// Where the user's games and seats are kept.
std::string users_data_folder();
/// Where the user's civrules.ini is.
std::string users_settings_folder();

}  // namespace civrules::cli
