#include "author/rules_folders.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "load/files/file_system.hpp"

namespace civrules::author {
namespace {

namespace fs = std::filesystem;

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// Finds a ruleset or plugin by name or path, searching the folders that the loader would.
fs::path locate(const std::string& path, const load::RulesetRequest& request) {
  for (const auto& folders :
       {std::vector<std::string>{""}, request.data_path, request.own_folders}) {
    for (const fs::path folder : folders) {
      if (is_present(folder / path)) {
        return folder / path;
      }
    }
  }
  return path;
}

}  // namespace

bool has_file(const fs::path& folder, std::string_view name) {
  return load::FileSystem().find_file((folder / name).string()).has_value();
}

bool is_ruleset_folder(const fs::path& folder) {
  constexpr std::array files{"game.ruleset", "terrain.ruleset", "governments.ruleset",
                             "nations.ruleset"};
  return !has_file(folder, "plugin.ini") &&
         std::ranges::any_of(files, [&](const char* file) { return has_file(folder, file); });
}

bool add_target(const std::string& path, load::RulesetRequest& request) {
  const fs::path target = locate(path, request);
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  if (is_ruleset_folder(target)) {
    request.ruleset = target.has_parent_path() ? target : "." / target;
    return false;
  }
  if (same_name(target.filename().native(), "game.ruleset") && is_ruleset_folder(folder)) {
    request.ruleset = folder / "";
    return false;
  }
  request.plugins.push_back(same_name(target.filename().native(), "plugin.ini") ? folder / ""
                                                                                : target);
  return true;
}

}  // namespace civrules::author
