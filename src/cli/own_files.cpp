#include "cli/own_files.hpp"

#include <filesystem>

#include "cli/build_info.hpp"

namespace civrules::cli {

std::string own_files_folder() {
  namespace fs = std::filesystem;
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

}  // namespace civrules::cli
