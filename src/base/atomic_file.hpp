#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <system_error>

// Every file that civrules makes is written as a hidden draft beside its target, synced, and then
// renamed. After a failure or a kill the target is either as it was, or new and whole.

namespace civrules {

/// What to do if something is at the path already.
enum class Existing {
  /// Follows a symbolic link, and keeps the permissions of the file that it replaces.
  replace,
  /// Fails with `std::errc::file_exists`, even if the other file appears at the last moment.
  refuse,
};

enum class Readers {
  /// Those that the umask, or the replaced file, allows.
  usual,
  /// Mode 0600, for a secret.
  owner_only,
};

/// Writes into the draft, which exists and is empty, and closes it. An error or an exception gives
/// up the write.
using FillDraft = std::function<std::error_code(const std::filesystem::path& draft)>;

/// No draft is left after an error or an exception. Only a regular file is replaced.
[[nodiscard]] std::error_code write_atomically(const std::filesystem::path& path, Existing existing,
                                               const FillDraft& fill,
                                               Readers readers = Readers::usual);

/// The same for a text. Under `Existing::replace`, a stream is simply written to.
[[nodiscard]] std::error_code write_atomically(const std::filesystem::path& path, Existing existing,
                                               std::string_view text,
                                               Readers readers = Readers::usual);

/// What would keep a file at the path from being made or replaced, as far as can be told before.
[[nodiscard]] std::error_code check_writable(const std::filesystem::path& path);

/// A new hidden name in the folder, which matches no search for an extension.
std::filesystem::path draft_path_in(const std::filesystem::path& folder);
/// Whether it has such a name. A kill can leave a draft behind.
bool is_draft(const std::filesystem::path& path);

/// Whether the path is a pipe, a device, or an open descriptor such as /dev/stdout.
bool is_stream(const std::filesystem::path& path);

}  // namespace civrules
