#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "load/load.hpp"

namespace civrules::author::lsp {

/// The language of a file, which goes by its name.
enum class FileLanguage : std::uint8_t { sections, discoveries, script, scenario, manifest };

FileLanguage language_of(const std::string& path);

/// What the user has set for the files of a folder.
struct FolderSettings {
  /// The ruleset on which plugins are checked, and where to look for things.
  load::RulesetRequest rules;
  /// The codes whose warnings are not wanted.
  std::vector<std::string> allowed;
};

/// It may throw a std::exception, if the settings are faulty.
using SettingsSource = std::function<FolderSettings(const std::string& folder)>;

/// What is checked as one: a ruleset, a plugin on its ruleset, or a scenario with its rules.
struct Project {
  enum class Kind : std::uint8_t { ruleset, plugin, scenario };

  Kind kind = Kind::plugin;
  /// Its folder, or its one file.
  std::string root;

  /// Whether the file is its root, or is within that.
  bool holds(const std::string& path) const;
  /// The folder that it is, or is in.
  std::string folder() const;
  friend auto operator<=>(const Project&, const Project&) = default;
};

/// The project that a file belongs to.
Project project_of(const std::string& path);
/// The ruleset or plugin that a file is part of, or for a scenario the one that it stands in.
Project rules_project_of(const std::string& path);
/// The scenarios that stand in a ruleset or plugin, or beside a plugin of one file.
std::vector<Project> scenarios_of(const Project& project);

/// The text of each file that is open in the editor, by its path.
using UnsavedTexts = std::map<std::string, std::shared_ptr<const std::string>>;

}  // namespace civrules::author::lsp
