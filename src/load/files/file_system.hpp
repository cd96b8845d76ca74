#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "load/files/paths.hpp"

namespace civrules::load {

/// The prefix of the placeholder that a saved game stores in place of a folder on the machine that
/// made it. A path with this prefix counts as absolute.
inline constexpr std::string_view renamed_folder = "(folder ";

/// Files held in memory, such as the copy of the rules in a saved game. A folder exists if
/// something is in it, or if its path with a final slash is a key.
struct RecordedFiles {
  /// The bytes of each file, under the path by which it was asked for.
  std::map<std::string, std::string> files;
  /// The folder against which relative paths were resolved.
  std::string working_folder;
};

/// The prefix of the paths of the files that are compiled into the library.
inline constexpr std::string_view built_in_folder = "(built in)/";

/// Why a file could not be read.
enum class ReadFailure : std::uint8_t { missing, unreadable, too_large, outside };

/// All file access during a load goes through this class, which reads either the disk or a
/// recording. The same request gives the same ruleset from a recording as it did from the disk.
class FileSystem {
 public:
  /// Reads the disk.
  FileSystem() = default;
  /// Reads the recording, and never the disk.
  explicit FileSystem(RecordedFiles recording);

  /// Makes a file on the disk read as `text`, which an editor has not saved yet. The file need not
  /// exist, but its folder must.
  void overlay(const std::string& path, std::string text);

  /// Records every later answer, so that the load can be repeated from the recording.
  void start_recording();
  const RecordedFiles& recording() const { return recording_; }
  /// Whether the files come from a recording, and not from the disk.
  bool is_replay() const { return mode_ == Mode::replay; }

  /// Whether this is a recording made by release 0.1.0, which read rules leniently and matched file
  /// names in their exact letter case. A saved game must continue under the rules as they were read
  /// when it began.
  bool is_first_edition() const { return is_first_edition_; }
  /// Whether this is a recording of the second edition, which read `nreqs` in any effect and did
  /// not hold a ruleset of 3.1 or 3.2 to what its server accepts.
  bool is_second_edition() const;
  /// Whether this is a recording made by a release that ran no Lua, and so did not record it.
  bool predates_scripts() const;
  /// Compares file names ignoring case, unless `is_first_edition`.
  bool is_same_name(std::string_view a, std::string_view b) const;
  bool has_extension(std::string_view name, std::string_view extension) const;
  /// Returns the path as it is spelt on the disk. The last component of `path` is matched ignoring
  /// case.
  std::optional<std::string> find_file(const std::string& path);
  std::optional<std::string> find_folder(const std::string& path);

  bool is_file(const std::string& path);
  bool is_folder(const std::string& path);
  /// The names in a folder, in byte order. A subfolder's name ends with a slash.
  std::vector<std::string> list(const std::string& folder);
  /// Like `list`, but records nothing. For listings that do not affect the rules.
  std::vector<std::string> list_unrecorded(const std::string& folder) const;
  /// The absolute path, without "." or "..", and with a final slash.
  std::string full_path(const std::string& path) const;
  /// The name of the file or folder, even if the path ends in "." or "..".
  std::string name_of(const std::string& path) const;

  /// Permits `read` to read a file, or everything in a folder.
  void allow(const std::string& path);
  bool is_allowed(const std::string& path) const;
  /// Fails with `outside` if, after following symbolic links, the file is not under an allowed
  /// path.
  Result<std::string, ReadFailure> read(const std::string& path);
  /// Returns a file that is compiled in as `text`. A recording keeps its own copy, since the text
  /// may differ between releases.
  std::string read_built_in(const std::string& path, std::string_view text);

 private:
  enum class Mode : std::uint8_t { disk, record, replay };

  /// The folder's entry that equals `name` ignoring case, or empty if there is none. Both are in
  /// the form that `list` gives.
  std::string spelling_in(const std::string& folder, std::string_view name);
  bool is_in_allowed_folder(const std::string& path);
  Result<std::string, ReadFailure> read_disk(const std::string& path);
  /// Null unless the file has an overlay.
  const std::string* overlay_of(const std::string& path) const;

  Mode mode_ = Mode::disk;
  RecordedFiles recording_;
  bool is_first_edition_ = false;
  /// Under each file's name, its real folder and its text.
  std::multimap<std::string, std::pair<std::string, std::string>, std::less<>> overlays_;
  /// The allowed paths, with symbolic links resolved and a final slash.
  std::set<std::string, std::less<>> allowed_;
  /// For each folder that has been searched, its entries keyed by their lower-case names.
  std::map<std::string, std::map<std::string, std::string>> spellings_;
  /// Caches `is_allowed` for each folder.
  std::map<std::string, bool> is_folder_allowed_;
};

}  // namespace civrules::load
