#pragma once

#include <cstdint>
#include <map>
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

  bool is_file(const std::string& path);
  bool is_folder(const std::string& path);
  /// The names in a folder, in byte order. That of a subfolder ends with a slash.
  std::vector<std::string> list(const std::string& folder);
  /// From the root, without "." or "..", and with a final slash.
  std::string full_path(const std::string& path) const;
  /// The last part of a path, even of one such as "." or "..".
  std::string name_of(const std::string& path) const;

  /// Lets `read` reach a file, or everything in a folder.
  void allow(const std::string& path);
  /// Fails as `outside` if, links followed, the file is in no place that has been allowed.
  Result<std::string, ReadFailure> read(const std::string& path);
  /// A file that is compiled in as `text`. A recording keeps it too, as another release's may
  /// differ.
  std::string read_built_in(const std::string& path, std::string_view text);

 private:
  enum class Mode : std::uint8_t { disk, record, replay };

  bool is_allowed(const std::string& path) const;
  bool is_in_allowed_folder(const std::string& path);
  Result<std::string, ReadFailure> read_disk(const std::string& path);

  Mode mode_ = Mode::disk;
  Recording recording_;
  std::vector<std::string> allowed_;
  std::map<std::string, bool> folder_verdicts_;
};

std::string join_path(std::string_view folder, std::string_view name);
/// "." for a bare name.
std::string parent_of(std::string_view path);
/// Whether a ruleset or a plugin is given by its path, not by its name.
bool is_path(std::string_view text);
std::string without_final_slashes(std::string path);

}  // namespace civrules::load
