#include "cli/folders.hpp"

#include <filesystem>

#include "cli/build_info.hpp"
#include "cli/output.hpp"

namespace civrules::cli {
namespace {

namespace fs = std::filesystem;

/// Ours in the folder that an XDG variable names, or else in its usual place in the home folder.
std::string xdg_folder(const char* variable, std::string_view usual) {
  const fs::path named = environment(variable);
  return (named.empty() ? fs::path(environment("HOME")) / usual : named) / "civrules";
}

}  // namespace

std::string own_files_folder() {
  std::error_code ignored;
  const fs::path home = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  // The parent of a path that ends in a slash is the same folder without it.
  const fs::path source =
      (fs::path(build_info::source_folder) / "").lexically_normal().parent_path();
  if (!home.empty() && fs::exists(home / "config.status", ignored)) {
    return source;
  }
  // The first of these finds an installation that has been moved.
  for (const fs::path& folder :
       {home.parent_path() / "share/civrules", fs::path(build_info::installed_data_folder)}) {
    if (folder.is_absolute() && fs::is_directory(folder / "rulesets", ignored)) {
      return folder;
    }
  }
  return source;
}

std::string users_data_folder() {
  return xdg_folder("XDG_DATA_HOME", ".local/share");
}

std::string users_settings_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

}  // namespace civrules::cli
