#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "author/folder_note.hpp"
#include "cli/options/option_values.hpp"

namespace civrules::cli {

/// A kind of folder that a subcommand writes.
struct OutputFolderKind {
  std::string_view subcommand;
  /// The name of the file that lists the others. It must say `"civrules SUBCOMMAND"`.
  std::string_view note;
};

/// The folder that an option names for a subcommand to write. It never replaces or deletes a file
/// that a person has made or changed. Each function throws an ExitError if it cannot go on.
class OutputFolder {
 public:
  /// The option must have been given.
  OutputFolder(const CommandLineOption& option, OutputFolderKind kind, const OptionValues& args);

  /// It is absolute.
  const std::filesystem::path& path() const { return path_; }
  /// The folder must be missing, empty or an earlier output of its kind.
  void check() const;
  /// `files` must include the note. The other files of an earlier output are deleted.
  void write(const author::FolderFiles& files) const;

 private:
  std::string earlier_note() const;
  std::set<std::string> untouched_files(const author::FolderFiles& fresh) const;

  OutputFolderKind kind_;
  std::string as_given_;
  std::filesystem::path path_;
};

}  // namespace civrules::cli
