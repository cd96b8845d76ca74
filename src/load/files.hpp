#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace civrules::load {

/// How a saved game's name for a folder of its maker's machine begins. Such a path counts as
/// absolute.
inline constexpr std::string_view renamed_folder = "(folder ";

/// Files held in memory. A folder exists if something is in it, or if its path with a final slash
/// is a key.
struct Recording {
  /// The bytes of each file, under the path by which it was asked for.
  std::map<std::string, std::string> files;
  /// Where relative paths started from.
  std::string working_folder;
};

/// How the paths of the files that are compiled in begin.
inline constexpr std::string_view built_in_folder = "(built in)/";

enum class ReadFailure : std::uint8_t { missing, unreadable, too_large, outside };

/// The only way by which a load sees files: those on disk, or those of a recording. The same
/// request gives the same ruleset from a recording as it did from the disk.
class Files {
 public:
  /// Reads the disk.
  Files() = default;
  /// Reads the recording, and never the disk.
  explicit Files(Recording recording);

  /// From now on, keeps all that is needed to answer the same questions again.
  void start_recording();
  const Recording& recording() const { return recording_; }

  /// Whether this is a recording by release 0.1.0, which read rules leniently and names in their
  /// exact letter case. A saved game must go on under the rules as they were read when it began.
  bool is_first_edition() const { return is_first_edition_; }
  /// Compares names of files in any letter case, unless `is_first_edition`.
  bool is_same_name(std::string_view a, std::string_view b) const;
  bool has_extension(std::string_view name, std::string_view extension) const;
  /// The path of the file as it is spelt on the disk. Its last part may have any letter case.
  std::optional<std::string> find_file(const std::string& path);
  std::optional<std::string> find_folder(const std::string& path);

  bool is_file(const std::string& path);
  bool is_folder(const std::string& path);
  /// The names in a folder, in byte order. That of a subfolder ends with a slash.
  std::vector<std::string> list(const std::string& folder);
  /// As `list`, for names that have no bearing on the rules and so are not recorded.
  std::vector<std::string> list_unrecorded(const std::string& folder) const;
  /// From the root, without "." or "..", and with a final slash.
  std::string full_path(const std::string& path) const;
  /// The last part of a path, even of one such as "." or "..".
  std::string name_of(const std::string& path) const;

  /// Lets `read` reach a file, or everything in a folder.
  void allow(const std::string& path);
  bool is_allowed(const std::string& path) const;
  /// Fails as `outside` if, links followed, the file is in no place that has been allowed.
  Result<std::string, ReadFailure> read(const std::string& path);
  /// A file that is compiled in as `text`. A recording keeps it too, as another release's may
  /// differ.
  std::string read_built_in(const std::string& path, std::string_view text);

 private:
  enum class Mode : std::uint8_t { disk, record, replay };

  /// `name` is as `list` gives it, in any letter case. Empty if the folder has no such entry.
  std::string spelling_in(const std::string& folder, std::string_view name);
  bool is_in_allowed_folder(const std::string& path);
  Result<std::string, ReadFailure> read_disk(const std::string& path);

  Mode mode_ = Mode::disk;
  Recording recording_;
  bool is_first_edition_ = false;
  /// Real paths, each with a final slash.
  std::set<std::string, std::less<>> allowed_;
  /// The names in each folder that has been searched, by their lower case.
  std::map<std::string, std::map<std::string, std::string>> spellings_;
  std::map<std::string, bool> folder_verdicts_;
};

std::string join_path(std::string_view folder, std::string_view name);
/// "." for a bare name.
std::string parent_of(std::string_view path);
/// Whether a ruleset or a plugin is given by its path, not by its name.
bool is_path(std::string_view text);
std::string without_final_slashes(std::string path);

}  // namespace civrules::load
