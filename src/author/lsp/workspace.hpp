#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "author/lsp/analysis_thread.hpp"
#include "author/lsp/positions.hpp"
#include "author/lsp/project_index.hpp"

namespace civrules::author::lsp {

/// A file that is open in the editor.
struct Document {
  /// As the editor wrote it.
  std::string uri;
  std::string path;
  std::shared_ptr<const std::string> text;
  std::int64_t version = 0;
  Project project;
};

/// The open documents, and what is known of their projects.
class Workspace {
 public:
  struct ProjectState {
    Project project;
    /// Null until it has been analysed once.
    const ProjectIndex* index = nullptr;
    /// Whether that is of the present text.
    bool is_current = false;
  };

  explicit Workspace(const SettingsSource& settings) : settings_(settings), thread_(settings) {}

  /// Opens the document, or gives it another text. It ignores what is not a local file.
  void set_text(const std::string& uri, std::string text, std::int64_t version);
  void close(const std::string& uri);
  /// For when files have changed on the disk.
  void analyse_all();
  /// Null if it is not open.
  const Document* document(const std::string& uri) const;
  const Document* document_at(const std::string& path) const;
  const std::map<std::string, Document>& documents() const { return documents_; }

  int finished_signal() const { return thread_.finished_signal(); }
  /// Waits for an analysis to finish.
  void collect();
  /// Whether what is known has changed since the last call.
  bool take_change_flag() { return std::exchange(has_changed_, false); }

  /// The index of the project's present text. It waits for the analysis if need be.
  std::shared_ptr<ProjectIndex> current(const Project& project);
  /// The last that has rules, which may be a few keystrokes old. It waits only if there is none
  /// yet.
  std::shared_ptr<ProjectIndex> recent(const Project& project);
  /// Those that have an open document.
  std::vector<ProjectState> projects() const;

  UnsavedTexts unsaved_texts() const;
  /// Reads a project's names at once, whether or not it is open.
  std::shared_ptr<ProjectIndex> index(const Project& project, const UnsavedTexts& unsaved) const;

 private:
  struct OpenProject {
    /// The revisions of its text that were last sent for analysis, and last came back.
    std::uint64_t submitted = 0;
    std::uint64_t analysed = 0;
    std::shared_ptr<ProjectIndex> last;
    std::shared_ptr<ProjectIndex> last_with_rules;
  };

  Project project_for(const std::string& path) const;
  void submit(const Project& project, bool is_urgent);
  void analyse_readers_of(const Document& document);

  SettingsSource settings_;
  /// By `identity_of` their paths.
  std::map<std::string, Document> documents_;
  std::map<Project, OpenProject> projects_;
  std::uint64_t last_revision_ = 0;
  bool has_changed_ = false;
  AnalysisThread thread_;
};

/// The place in a document that a request is about.
struct RequestPlace {
  Workspace& workspace;
  const Document& document;
  /// The document's text.
  std::string_view text;
  std::size_t offset = 0;
};

/// Gives spans as the protocol's locations.
class Locator {
 public:
  /// Both must outlive it.
  Locator(const Workspace& workspace, const Analysis& analysis)
      : workspace_(workspace), analysis_(analysis) {}

  /// False for what is built in.
  bool has(Span span) const;
  const std::string& uri(Span span) { return file(span.file).uri; }
  Json range(Span span);
  Json location(Span span);

 private:
  struct LocatedFile {
    std::string uri;
    LineIndex lines;
  };

  const LocatedFile& file(FileId id);

  const Workspace& workspace_;
  const Analysis& analysis_;
  std::map<FileId, LocatedFile> files_;
};

}  // namespace civrules::author::lsp
