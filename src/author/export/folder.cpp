#include "author/export/folder.hpp"

#include <algorithm>
#include <filesystem>

namespace civrules::author {
namespace {

using load::FileInclusion;

/// Whether any server has it: it is of the common part of an installation of Freeciv.
bool comes_with_freeciv(const FileInclusion& inclusion, const Sources& sources,
                        load::FileSystem& files) {
  const std::string_view name = inclusion.name.text;
  const std::string_view path = sources.path(inclusion.file);
  const std::string_view folder = name.substr(0, name.find('/'));
  return (folder == "default" || folder == "nation" || folder == "override") &&
         path.ends_with(name) &&
         files.is_file(
             fmt::format("{}default/default.lua", path.substr(0, path.size() - name.size())));
}

class Gatherer {
 public:
  Gatherer(RuleBook& book, std::string_view name) : book_(book), name_(name) {
    for (const load::RulesDocument& document : book.ruleset_package().documents) {
      paths_[document.file] = fmt::format("{}.ruleset", name_of(*document.part));
    }
  }

  /// To copy a file changes the one that includes it, which may then have to be copied too.
  void follow(std::span<const FileInclusion> inclusions, load::FileSystem& files) {
    std::vector<FileInclusion> left;
    std::set<FileId> reached;
    for (const auto& [file, path] : paths_) {
      reached.insert(file);
    }
    for (const FileInclusion& inclusion : inclusions) {
      if (reached.contains(inclusion.name.span.file)) {
        reached.insert(inclusion.file);
        left.push_back(inclusion);
      }
    }
    const auto is_copied = [&](const FileInclusion& inclusion) {
      if (!book_.manuscript.changes(inclusion.file) &&
          comes_with_freeciv(inclusion, book_.rules.sources, files)) {
        return false;
      }
      redirect(inclusion);
      return true;
    };
    while (std::erase_if(left, is_copied) > 0) {
    }
  }

  FairCopies copies() const {
    FairCopies copies;
    for (const auto& [file, path] : paths_) {
      copies[path] = book_.manuscript.fair_copy(file);
    }
    return copies;
  }

 private:
  void redirect(const FileInclusion& inclusion) {
    if (!paths_.contains(inclusion.file)) {
      paths_[inclusion.file] = path_for(inclusion.name.text);
    }
    const std::string_view written = book_.rules.sources.text(inclusion.name.span);
    const bool is_delimited = written != inclusion.name.text;
    const std::string_view delimiter = written.ends_with('*') ? "*" : "\"";
    book_.manuscript.replace(
        inclusion.name.span,
        fmt::format("{0}{1}/{2}{0}", is_delimited ? delimiter : "", name_, paths_[inclusion.file]));
  }

  std::string path_for(std::string_view included) const {
    const std::string path = std::filesystem::path(included).lexically_normal();
    const std::string own = book_.ruleset_package().name + "/";
    return path.starts_with(own) ? path.substr(own.size()) : "included/" + path;
  }

  RuleBook& book_;
  std::string_view name_;
  std::map<FileId, std::string> paths_;
};

}  // namespace

FairCopies gather_files(RuleBook& book, std::span<const FileInclusion> inclusions,
                        std::string_view name, load::FileSystem& files) {
  Gatherer gatherer(book, name);
  gatherer.follow(inclusions, files);
  return gatherer.copies();
}

void check_as_stock(const FairCopies& copies, std::string_view name, load::RulesetRequest request,
                    load::FileRecording recording, Report& report) {
  const std::string folder = fmt::format("/(export)/{}/", name);
  for (const auto& [path, copy] : copies) {
    recording.files[folder + path] = copy.text();
  }
  if (load::is_path(request.ruleset)) {
    request.data_path.push_back(load::parent_of(load::without_final_slashes(request.ruleset)));
  }
  request.ruleset = folder;
  request.plugins.clear();
  request.stock_plugins = false;
  load::FileSystem files(std::move(recording));
  Report faults;
  load::load_ruleset(request, files, faults);

  for (const Diagnostic& fault : faults.diagnostics()) {
    if (fault.severity != Severity::error && fault.code != code::not_stock_freeciv) {
      continue;
    }
    const std::string_view path = fault.span.file ? faults.sources().path(fault.span.file) : "";
    const auto copy = path.starts_with(folder)
                          ? copies.find(std::string(path.substr(folder.size())))
                          : copies.end();
    report.error(code::not_exportable,
                 copy != copies.end() ? copy->second.origin_of(fault.span) : Span(),
                 "Freeciv 3.0 would not take this: {}", fault.message);
  }
}

}  // namespace civrules::author
