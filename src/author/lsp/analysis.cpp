#include "author/lsp/analysis.hpp"

#include <filesystem>

#include "author/copy_diagnostics.hpp"
#include "author/lint/lint.hpp"
#include "author/lsp/positions.hpp"
#include "author/lsp/scenario_names.hpp"
#include "author/scenario/runner.hpp"
#include "load/files/file_finder.hpp"

namespace civrules::author::lsp {
namespace {

/// So that a test of hundreds of turns does not hold up the editor.
constexpr std::chrono::seconds time_for_a_scenario(2);

void check_rules(const load::RulesetRequest& request, std::vector<std::string> allowed,
                 load::FileSystem files, Analysis& analysis) {
  lint::CheckedRules checked =
      lint::check(request, files,
                  {.allowed = std::move(allowed),
                   .plugins_only = analysis.project.kind != Project::Kind::ruleset,
                   .name_uses = &analysis.names});
  analysis.report = std::move(checked.report);
  analysis.loaded = std::move(checked.loaded);
}

void analyse_scenario(ScenarioDefaults defaults, AnalysisDepth depth, Analysis& analysis) {
  const std::string& path = analysis.project.root;
  Report ignored;
  const auto source = load::open_text_file(path, ignored, defaults.files);
  const ScenarioFile header = source ? parse_scenario(source->file, ignored) : ScenarioFile();
  check_rules(rules_of(header, defaults, ignored.sources()), {}, defaults.files, analysis);
  // The faults of its rules are for their own projects to show, unless they stop it from running.
  SourceFiles sources = analysis.sources();
  analysis.report = {};
  analysis.report.sources() = std::move(sources);
  if (depth == AnalysisDepth::faults) {
    defaults.deadline = std::chrono::steady_clock::now() + time_for_a_scenario;
  }
  if (source) {
    read_scenario_names(analysis.report.sources().add(path, std::string(source->text)), defaults,
                        analysis);
  }
  if (depth == AnalysisDepth::faults) {
    defaults.deadline = std::chrono::steady_clock::now() + time_for_a_scenario;
    for (const auto& test : run_scenario(path, defaults, nullptr).tests) {
      copy_diagnostics(test.report.diagnostics(), test.report.sources(), analysis.report);
    }
  }
}

/// Without this, such a file would seem to have no faults.
void warn_of_unread_files(Analysis& analysis) {
  for (const std::string& path : analysis.unsaved) {
    if (analysis.rules() != nullptr && (path.ends_with(".ruleset") || path.ends_with(".json")) &&
        analysis.project.holds(path) && analysis.files_at(path).empty() &&
        identity_of(project_of(path).root) == identity_of(analysis.project.root)) {
      analysis.report.warning(code::unread_file, {analysis.report.sources().add(path, "")},
                              "nothing reads this file, so it is not checked");
    }
  }
}

void analyse_into(FolderSettings settings, load::FileSystem files, AnalysisDepth depth,
                  Analysis& analysis) {
  const Project& project = analysis.project;
  if (project.kind == Project::Kind::scenario) {
    analyse_scenario({.rules = settings.rules, .files = std::move(files)}, depth, analysis);
    return;
  }
  settings.rules.stock_plugins = false;
  if (project.kind == Project::Kind::ruleset) {
    settings.rules.ruleset = project.root;
  } else if (identity_of(settings.rules.ruleset) == identity_of(project.folder())) {
    // The settings name this folder as a ruleset, whose files then may have any names.
    analysis.project = {Project::Kind::ruleset, project.folder()};
  } else {
    settings.rules.plugins.push_back(project.root);
  }
  check_rules(settings.rules, std::move(settings.allowed), std::move(files), analysis);
  warn_of_unread_files(analysis);
}

}  // namespace

std::vector<FileId> Analysis::files_at(const std::string& path) const {
  const std::string name = "/" + std::filesystem::path(path).filename().native();
  std::vector<FileId> files;
  for (const FileId file : sources().files()) {
    const std::string_view other = sources().path(file);
    if (other == path ||
        (other.ends_with(name) && identity_of(std::string(other)) == identity_of(path))) {
      files.push_back(file);
    }
  }
  return files;
}

std::unique_ptr<Analysis> analyse(const Project& project, const SettingsSource& settings,
                                  const UnsavedTexts& unsaved, AnalysisDepth depth) {
  auto analysis = std::make_unique<Analysis>(Analysis{project});
  load::FileSystem files;
  for (const auto& [path, text] : unsaved) {
    files.overlay(path, *text);
    analysis->unsaved.insert(identity_of(path));
  }
  try {
    analyse_into(settings(project.folder()), std::move(files), depth, *analysis);
  } catch (const std::exception& failure) {
    analysis = std::make_unique<Analysis>(Analysis{project});
    analysis->report.error(code::bad_value, {}, "{}", failure.what());
  }
  return analysis;
}

}  // namespace civrules::author::lsp
