#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <system_error>
#include <vector>

namespace civrules {

/// A change to several files of one folder. Its paths are relative to the folder.
struct FolderUpdate {
  struct NewFile {
    std::string path;
    std::string bytes;
  };

  /// The new files, which are put in place in this order.
  std::vector<NewFile> files;
  /// The existing files that may be replaced. Those that `files` lacks are removed.
  std::set<std::string> superseded;
};

/// Makes the folder if need be, and changes all of the files or none. Every other file stays; one
/// that is in the way gives `std::errc::file_exists`.
///
/// That holds after a kill too, unless an existing folder cannot be exchanged with another, as on
/// NFS. There the files are renamed one by one, once all of them are on disk.
[[nodiscard]] std::error_code update_atomically(const std::filesystem::path& folder,
                                                const FolderUpdate& update);

/// Whether there is nothing at the path, or a folder that holds only our temporary files.
bool is_absent_or_empty(const std::filesystem::path& folder);

}  // namespace civrules
