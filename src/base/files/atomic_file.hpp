#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <system_error>

// Every file that civrules makes is written to a hidden temporary file beside its target, synced,
// and then renamed. After a failure or a kill the target is either as it was, or new and whole.

namespace civrules {

/// What to do if something is at the path already.
enum class IfExists {
  /// Follows a symbolic link, and keeps the permissions of the file that it replaces.
  replace,
  /// Fails with `std::errc::file_exists`, even if the other file appears at the last moment.
  refuse,
};

/// Who may read the new file.
enum class FileReadPermission {
  /// Whoever the umask allows, or the mode of the file that it replaces.
  usual,
  /// Mode 0600, for a secret.
  owner_only,
};

/// A callback that fills the temporary file, which exists and is empty, and closes it. An error or
/// an exception abandons the write.
using FileWriteCallback = std::function<std::error_code(const std::filesystem::path& temporary)>;

/// Writes a file through a callback. No temporary file is left after an error or an exception. Only
/// a regular file is replaced.
[[nodiscard]] std::error_code write_atomically(
    const std::filesystem::path& path, IfExists if_exists, const FileWriteCallback& fill,
    FileReadPermission readers = FileReadPermission::usual);

/// Writes a file that holds `text`. Under `IfExists::replace`, a path for which is_stream() holds
/// is written to directly.
[[nodiscard]] std::error_code write_atomically(
    const std::filesystem::path& path, IfExists if_exists, std::string_view text,
    FileReadPermission readers = FileReadPermission::usual);

/// The error that writing or replacing the file would meet, as far as it can be foreseen.
[[nodiscard]] std::error_code check_writable(const std::filesystem::path& path);

/// A new name for a temporary file in the folder. It is hidden and has no extension, so that no
/// search for rules or saves finds it.
std::filesystem::path temporary_path_in(const std::filesystem::path& folder);
/// Whether the name is one that temporary_path_in() gives. A kill can leave such a file behind.
bool is_temporary(const std::filesystem::path& path);

/// Whether the path is a pipe, a device, or an open descriptor such as /dev/stdout.
bool is_stream(const std::filesystem::path& path);

}  // namespace civrules
