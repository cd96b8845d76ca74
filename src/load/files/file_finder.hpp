#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "load/files/file_system.hpp"
#include "load/packages/package.hpp"

namespace civrules::load {

/// The folders of a data path that serve another version of Freeciv than the ruleset's.
struct OtherVersions {
  std::string ruleset;
  /// The folder in which the ruleset was found.
  std::string home;
  Dialect wanted = Dialect::v3_0;
  std::map<std::string, Dialect> folders;
};

/// Finds files along the data path, and adds each to the report's sources once.
class FileFinder {
 public:
  FileFinder(FileSystem& files, std::vector<std::string> data_path, Report& report);

  FileSystem& files() { return files_; }
  Report& report() { return report_; }
  const std::vector<std::string>& data_path() const { return data_path_; }
  void put_first(const std::string& folder);
  /// From now on these folders are searched last. The ruleset's own files are not looked for in
  /// them at all, unless that is where it was found.
  void avoid(OtherVersions others) { others_ = std::move(others); }
  const OtherVersions& other_versions() const { return others_; }
  /// The files that were read from those folders all the same, each with its folder.
  std::map<FileId, std::string> files_of_other_versions() const;

  /// The full path of the first file of this name on the data path.
  std::optional<std::string> find(std::string_view name);
  /// As `find`, but never in a folder that serves another version.
  std::optional<std::string> find_in_own_version(std::string_view name);
  /// Reads a file. A failure is reported at `wanted_at`.
  std::optional<syntax::SourceText> open(const std::string& path, Span wanted_at = {});

  /// Parses a section file. Included files are looked for in `own_folder`, if given, and then on
  /// the data path.
  syntax::SectionFile read_sections(syntax::SourceText source, ReadMode mode,
                                    const std::string& own_folder = {});
  /// Parses a file up to the end of the section `stop_after`, or all of it if that is empty.
  /// Reports nothing.
  syntax::SectionFile read_until(const std::string& path, std::string_view stop_after = {});
  bool was_included(FileId file) const { return included_.contains(file); }
  /// The paths of all files that it has tried to read, whether or not that succeeded.
  const std::set<std::string>& tried() const { return tried_; }
  const std::vector<FileInclusion>& inclusions() const { return inclusions_; }

 private:
  struct OpenResult {
    std::optional<syntax::SourceText> source;
    bool missing = false;
  };

  /// The paths at which a file of this name may be, in the order to try them.
  std::vector<std::string> places_for(std::string_view name);
  OpenResult try_open(const std::string& path, Span wanted_at, Report& faults);
  std::optional<syntax::SourceText> include(syntax::Token name, const std::string& own_folder,
                                            Report& faults);

  FileSystem& files_;
  std::vector<std::string> data_path_;
  Report& report_;
  OtherVersions others_;
  /// The folder of each path that places_for() has offered in a folder of another version.
  std::map<std::string, std::string> last_resorts_;
  std::map<std::string, syntax::SourceText> opened_;
  std::set<std::string> tried_;
  std::set<FileId> included_;
  std::vector<FileInclusion> inclusions_;
  std::size_t total_bytes_ = 0;
};

/// Adds one file that the user has named to the report's sources, as UTF-8.
std::optional<syntax::SourceText> open_text_file(const std::string& path, Report& report,
                                                 FileSystem files = {});

}  // namespace civrules::load
