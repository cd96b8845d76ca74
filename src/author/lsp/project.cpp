#include "author/lsp/project.hpp"

#include <filesystem>

#include "author/lsp/positions.hpp"
#include "author/rules_folders.hpp"
#include "author/scenario/runner.hpp"
#include "base/files/side_files.hpp"
#include "load/files/file_system.hpp"
#include "rules/enum_names.hpp"

namespace civrules::author::lsp {
namespace {

namespace fs = std::filesystem;

bool is_named(const fs::path& path, const auto& names) {
  return index_of_name(names, path.filename().native()).has_value();
}

/// The folders `default` and `nation` of Freeciv's data hold files that rulesets include. They are
/// checked with the usual ruleset there.
std::optional<Project> ruleset_beside(const fs::path& folder) {
  for (const char* name : {"civ2civ3", "classic"}) {
    if (is_named(folder, name_list("default", "nation", "override")) &&
        is_ruleset_folder(folder.parent_path() / name)) {
      return Project{Project::Kind::ruleset, folder.parent_path() / name};
    }
  }
  return std::nullopt;
}

}  // namespace

FileLanguage language_of(const std::string& path) {
  constexpr auto extensions = name_list(".ruleset", ".json", ".lua", ".scenario", ".ini");
  return static_cast<FileLanguage>(
      index_of_name(extensions, fs::path(path).extension().native()).value_or(0));
}

bool Project::holds(const std::string& path) const {
  return (identity_of(path) + "/").starts_with(load::join_path(identity_of(root), ""));
}

std::string Project::folder() const {
  std::error_code ignored;
  return fs::is_directory(root, ignored) ? root : load::parent_of(root);
}

Project rules_project_of(const std::string& path) {
  // As deep as a ruleset keeps its files, so that a stray game.ruleset far above is not taken.
  constexpr int deepest = 4;
  const fs::path own_folder = fs::path(path).parent_path();
  if (const auto ruleset = ruleset_beside(own_folder)) {
    return *ruleset;
  }
  fs::path folder = own_folder;
  for (int depth = 0; depth < deepest; ++depth, folder = folder.parent_path()) {
    if (has_file(folder, "plugin.ini") || (depth == 0 && is_named(path, name_list("plugin.ini")))) {
      return {Project::Kind::plugin, folder};
    }
    if (is_ruleset_folder(folder)) {
      return {Project::Kind::ruleset, folder};
    }
  }
  // A plugin needs no plugin.ini.
  if (is_named(own_folder, name_list("Discoveries", "Biomes", "Layers"))) {
    return {Project::Kind::plugin, own_folder.parent_path()};
  }
  const bool is_of_folder = language_of(path) == FileLanguage::script ||
                            has_file(own_folder, "script.lua") ||
                            load::FileSystem().find_folder(own_folder / "Discoveries");
  return {Project::Kind::plugin, is_of_folder ? own_folder.native() : path};
}

Project project_of(const std::string& path) {
  return language_of(path) == FileLanguage::scenario ? Project{Project::Kind::scenario, path}
                                                     : rules_project_of(path);
}

std::vector<Project> scenarios_of(const Project& project) {
  const std::string folder = project.folder();
  std::vector<std::string> paths;
  if (folder == project.root) {
    paths = find_scenarios(folder);
  } else {
    paths = find_scenarios(load::join_path(folder, "tests"));
    for (const std::string& name : load::FileSystem().list(folder)) {
      if (!is_side_file(name)) {
        paths.push_back(load::join_path(folder, name));
      }
    }
  }
  std::vector<Project> scenarios;
  for (std::string& path : paths) {
    if (language_of(path) == FileLanguage::scenario) {
      scenarios.push_back({Project::Kind::scenario, std::move(path)});
    }
  }
  return scenarios;
}

}  // namespace civrules::author::lsp
