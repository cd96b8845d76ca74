#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "author/lsp/project.hpp"
#include "game/game.hpp"
#include "load/with_syntax.hpp"

namespace civrules::author::lsp {

/// All that is known of a project at one moment.
struct Analysis {
  Project project;
  /// Its sources have every file that was read.
  Report report;
  load::RulesWithSyntax loaded;
  /// The names that the loader resolved, and those in a scenario.
  std::vector<NameUse> names;
  /// The files that were read from the editor.
  std::set<std::string> unsaved;
  /// For a scenario, the game after its setup and after each test, had no turn ended. Empty if
  /// there can be no game.
  std::vector<game::Game> games;

  const SourceFiles& sources() const { return report.sources(); }
  /// Null if not even the ruleset's files were found.
  const Ruleset* rules() const { return loaded.rules.get(); }
  /// A file may have been read more than once.
  std::vector<FileId> files_at(const std::string& path) const;
};

/// Whether a scenario's tests are run, or only its names are read.
enum class AnalysisDepth : bool { names, faults };

std::unique_ptr<Analysis> analyse(const Project& project, const SettingsSource& settings,
                                  const UnsavedTexts& unsaved, AnalysisDepth depth);

}  // namespace civrules::author::lsp
