#include "author/lsp/workspace.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "syntax/encoding.hpp"

namespace civrules::author::lsp {

/// A loose file that an open project includes is no plugin of its own.
Project Workspace::project_for(const std::string& path) const {
  Project own = project_of(path);
  if (own.kind != Project::Kind::plugin || own.root != path) {
    return own;
  }
  for (const auto& [project, state] : projects_) {
    for (const FileId file :
         state.last ? state.last->analysis().files_at(path) : std::vector<FileId>()) {
      if (std::ranges::count(state.last->analysis().loaded.inclusions, file,
                             &load::FileInclusion::file) > 0) {
        return project;
      }
    }
  }
  return own;
}

void Workspace::set_text(const std::string& uri, std::string text, std::int64_t version) {
  const std::string path = path_of_uri(uri);
  if (path.empty()) {
    return;
  }
  const auto [entry, is_new] = documents_.try_emplace(identity_of(path));
  Document& document = entry->second;
  if (is_new) {
    document = {.uri = uri, .path = path, .project = project_for(path)};
  }
  document.text = std::make_shared<const std::string>(std::move(text));
  document.version = version;
  submit(document.project, true);
  analyse_readers_of(document);
}

void Workspace::close(const std::string& uri) {
  const auto closed = documents_.extract(identity_of(path_of_uri(uri)));
  if (closed.empty()) {
    return;
  }
  const Project& project = closed.mapped().project;
  if (std::ranges::any_of(documents_,
                          [&](const auto& each) { return each.second.project == project; })) {
    submit(project, true);
  } else {
    projects_.erase(project);
  }
  analyse_readers_of(closed.mapped());
  has_changed_ = true;
}

void Workspace::analyse_all() {
  // A new plugin.ini or game.ruleset makes a folder another kind of project.
  std::map<Project, OpenProject> kept;
  for (auto& [identity, document] : documents_) {
    document.project = project_for(document.path);
    kept.try_emplace(document.project, projects_[document.project]);
  }
  projects_ = std::move(kept);
  for (const auto& [project, state] : projects_) {
    submit(project, false);
  }
}

void Workspace::submit(const Project& project, bool is_urgent) {
  thread_.submit({project, projects_[project].submitted = ++last_revision_, unsaved_texts()},
                 is_urgent);
}

void Workspace::analyse_readers_of(const Document& document) {
  for (const auto& [project, state] : projects_) {
    if (project != document.project &&
        (!state.last || !state.last->analysis().files_at(document.path).empty())) {
      submit(project, false);
    }
  }
}

const Document* Workspace::document_at(const std::string& path) const {
  const auto found = documents_.find(identity_of(path));
  return found == documents_.end() ? nullptr : &found->second;
}

const Document* Workspace::document(const std::string& uri) const {
  const std::string path = path_of_uri(uri);
  return path.empty() ? nullptr : document_at(path);
}

void Workspace::collect() {
  for (AnalysisThread::Job& job : thread_.take_finished()) {
    const auto found = projects_.find(job.project);
    if (found == projects_.end()) {
      continue;
    }
    OpenProject& state = found->second;
    state.analysed = job.revision;
    state.last = std::make_shared<ProjectIndex>(std::move(job.result));
    const Analysis& analysis = state.last->analysis();
    const bool is_whole =
        analysis.project.kind != Project::Kind::scenario || !analysis.games.empty();
    if (analysis.rules() != nullptr && (is_whole || !state.last_with_rules)) {
      state.last_with_rules = state.last;
    }
    has_changed_ = true;
  }
}

std::shared_ptr<ProjectIndex> Workspace::current(const Project& project) {
  const OpenProject& state = projects_.at(project);
  while (state.analysed != state.submitted) {
    collect();
  }
  return state.last;
}

std::shared_ptr<ProjectIndex> Workspace::recent(const Project& project) {
  const OpenProject& state = projects_.at(project);
  if (!state.last_with_rules) {
    current(project);
  }
  return state.last_with_rules;
}

std::vector<Workspace::ProjectState> Workspace::projects() const {
  std::vector<ProjectState> all;
  for (const auto& [project, state] : projects_) {
    all.push_back({project, state.last.get(), state.analysed == state.submitted});
  }
  return all;
}

UnsavedTexts Workspace::unsaved_texts() const {
  UnsavedTexts texts;
  for (const auto& [identity, document] : documents_) {
    texts[document.path] = document.text;
  }
  return texts;
}

std::shared_ptr<ProjectIndex> Workspace::index(const Project& project,
                                               const UnsavedTexts& unsaved) const {
  return std::make_shared<ProjectIndex>(analyse(project, settings_, unsaved, AnalysisDepth::names));
}

bool Locator::has(Span span) const {
  return span.file && !analysis_.sources().path(span.file).starts_with(load::built_in_folder);
}

const Locator::LocatedFile& Locator::file(FileId id) {
  if (const auto found = files_.find(id); found != files_.end()) {
    return found->second;
  }
  const std::string path(analysis_.sources().path(id));
  const std::string_view text = analysis_.sources().text(id);
  const Document* open = workspace_.document_at(path);
  // An editor does not show the byte order mark of a file that it reads.
  const bool hides_mark =
      text.starts_with(syntax::byte_order_mark) && !analysis_.unsaved.contains(identity_of(path));
  return files_
      .emplace(id, LocatedFile{open != nullptr ? open->uri : uri_of_path(path),
                               LineIndex(text, hides_mark ? syntax::byte_order_mark.size() : 0)})
      .first->second;
}

Json Locator::range(Span span) {
  return file(span.file).lines.json_of(TextRange{span.offset, span.offset + span.length});
}

Json Locator::location(Span span) {
  return {{"uri", uri(span)}, {"range", range(span)}};
}

}  // namespace civrules::author::lsp
