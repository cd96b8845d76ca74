#include "author/export/exported_files.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

namespace civrules::author {
namespace {

using load::FileInclusion;

/// Whether the included file is part of every installation of Freeciv, and so needs no copy.
bool comes_with_freeciv(const FileInclusion& inclusion, const SourceFiles& sources,
                        load::FileSystem& files) {
  const std::string_view name = inclusion.name.text;
  const std::string_view path = sources.path(inclusion.file);
  const std::string_view folder = name.substr(0, name.find('/'));
  return (folder == "default" || folder == "nation" || folder == "override") &&
         path.ends_with(name) &&
         files.is_file(
             fmt::format("{}default/default.lua", path.substr(0, path.size() - name.size())));
}

/// Decides which included files are copied into the export, and points their includes at the
/// copies.
class IncludeCollector {
 public:
  IncludeCollector(ExportDraft& draft, std::string_view name) : draft_(draft), name_(name) {
    for (const load::RulesDocument& document : draft.ruleset_package().documents) {
      paths_[document.file] = fmt::format("{}.ruleset", name_of(*document.part));
    }
  }

  /// Copying a file edits the file that includes it, which may then have to be copied too. So this
  /// repeats until nothing changes.
  void follow(std::span<const FileInclusion> inclusions, load::FileSystem& files) {
    std::vector<FileInclusion> pending;
    std::set<FileId> reached;
    for (const auto& [file, path] : paths_) {
      reached.insert(file);
    }
    for (const FileInclusion& inclusion : inclusions) {
      if (reached.contains(inclusion.name.span.file)) {
        reached.insert(inclusion.file);
        pending.push_back(inclusion);
      }
    }
    const auto is_copied = [&](const FileInclusion& inclusion) {
      if (!draft_.editor.is_edited(inclusion.file) &&
          comes_with_freeciv(inclusion, draft_.rules.sources, files)) {
        return false;
      }
      redirect(inclusion);
      return true;
    };
    while (std::erase_if(pending, is_copied) > 0) {
    }
  }

  ExportedSectionFiles edited_files() const {
    ExportedSectionFiles output;
    for (const auto& [file, path] : paths_) {
      output[path] = draft_.editor.edited_text(file);
    }
    return output;
  }

 private:
  void redirect(const FileInclusion& inclusion) {
    if (!paths_.contains(inclusion.file)) {
      paths_[inclusion.file] = path_for(inclusion.name.text);
    }
    const std::string_view written = draft_.rules.sources.text(inclusion.name.span);
    const bool is_delimited = written != inclusion.name.text;
    const std::string_view delimiter = written.ends_with('*') ? "*" : "\"";
    draft_.editor.replace(
        inclusion.name.span,
        fmt::format("{0}{1}/{2}{0}", is_delimited ? delimiter : "", name_, paths_[inclusion.file]));
  }

  std::string path_for(std::string_view included) const {
    const std::string path = std::filesystem::path(included).lexically_normal();
    const std::string own = draft_.ruleset_package().name + "/";
    return path.starts_with(own) ? path.substr(own.size()) : "included/" + path;
  }

  ExportDraft& draft_;
  std::string_view name_;
  /// The files to write, each with its path in the exported folder.
  std::map<FileId, std::string> paths_;
};

}  // namespace

ExportedSectionFiles collect_output_files(ExportDraft& draft,
                                          std::span<const FileInclusion> inclusions,
                                          std::string_view name, load::FileSystem& files) {
  IncludeCollector collector(draft, name);
  collector.follow(inclusions, files);
  return collector.edited_files();
}

}  // namespace civrules::author
