#include "cli/folders.hpp"

#include <cerrno>
#include <filesystem>

#include <fmt/core.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/environment.hpp"
#include "cli/build_info.hpp"
#include "cli/exit_error.hpp"

namespace civrules::cli {
namespace {

namespace fs = std::filesystem;

/// Empty if the user has no home folder.
fs::path home_folder() {
  if (fs::path named = environment("HOME"); named.is_absolute()) {
    return named;
  }
  const passwd* account = getpwuid(getuid());
  return account != nullptr ? account->pw_dir : "";
}

/// The `civrules` subfolder of the folder that an XDG variable names, or else of `usual` in the
/// home folder. The XDG specification says to ignore a relative path.
std::string xdg_folder(const char* variable, std::string_view usual) {
  const fs::path named = environment(variable);
  const fs::path base = named.is_absolute() ? named : home_folder() / usual;
  return base.is_absolute() ? base / "civrules" : "";
}

}  // namespace

std::string bundled_files_folder() {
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

std::string user_data_folder() {
  std::string folder = xdg_folder("XDG_DATA_HOME", ".local/share");
  if (folder.empty()) {
    throw ExitError(ExitStatus::bad_input,
                    "there is no home folder: set HOME or XDG_DATA_HOME to an absolute path");
  }
  return folder;
}

std::string make_data_subfolder(const std::string& name) {
  fs::path folder;
  for (const fs::path& part : fs::path(user_data_folder()) / name) {
    folder /= part;
    std::error_code ignored;
    if (!fs::is_directory(folder, ignored) && mkdir(folder.c_str(), S_IRWXU) != 0 &&
        errno != EEXIST) {
      throw ExitError(ExitStatus::bad_input,
                      fmt::format("cannot make the folder {}: {}", folder.native(),
                                  std::generic_category().message(errno)));
    }
  }
  return folder;
}

std::string user_config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

}  // namespace civrules::cli
