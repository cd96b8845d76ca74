#include "base/files/atomic_file.hpp"

#include <cerrno>
#include <cstdio>
#include <optional>
#include <random>
#include <tuple>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.hpp"

namespace civrules {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".civrules-draft-";

std::error_code last_error() {
  return {errno, std::generic_category()};
}

std::error_code error_unless(bool succeeded) {
  return succeeded ? std::error_code() : last_error();
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// The descriptor of this process that the path names, as /proc/self/fd/1 does.
std::optional<int> descriptor_named(const fs::path& path) {
  std::error_code ignored;
  const auto number = parse_integer(path.filename().native());
  return number && fs::equivalent(folder_of(path), "/proc/self/fd", ignored)
             ? std::optional(static_cast<int>(*number))
             : std::nullopt;
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fs::path link_target(fs::path path) {
  constexpr int max_links = 40;
  std::error_code ignored;
  for (int i = 0; i < max_links && fs::is_symlink(path, ignored) && !descriptor_named(path); ++i) {
    path = folder_of(path) / fs::read_symlink(path, ignored);
  }
  return path;
}

std::error_code write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) {
      return last_error();
    }
    text.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
  }
  return {};
}

/// Opens the path, calls `use` with the descriptor, and closes it. Gives the first error.
std::error_code with_open(const fs::path& path, int flags, const auto& use) {
  const int descriptor = open(path.c_str(), flags | O_CLOEXEC);
  if (descriptor < 0) {
    return last_error();
  }
  const std::error_code failure = use(descriptor);
  const std::error_code closing = error_unless(close(descriptor) == 0);
  return failure ? failure : closing;
}

std::error_code write_in_place(const fs::path& path, std::string_view text) {
  return with_open(path, O_WRONLY, [&](int descriptor) { return write_all(descriptor, text); });
}

std::error_code sync_to_disk(const fs::path& path) {
  return with_open(path, O_RDONLY,
                   [](int descriptor) { return error_unless(fsync(descriptor) == 0); });
}

/// A new hidden file, which is removed at the end of its scope unless it has been renamed.
class TemporaryFile {
 public:
  TemporaryFile(const fs::path& folder, mode_t mode) : path_(temporary_path_in(folder)) {
    const int descriptor = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    failure_ = error_unless(descriptor >= 0 && close(descriptor) == 0);
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { unlink(path_.c_str()); }

  const fs::path& path() const { return path_; }
  std::error_code failure() const { return failure_; }

 private:
  fs::path path_;
  std::error_code failure_;
};

std::error_code rename_into_place(const fs::path& temporary, const fs::path& target,
                                  IfExists if_exists) {
  const unsigned flags = if_exists == IfExists::refuse ? RENAME_NOREPLACE : 0;
  if (renameat2(AT_FDCWD, temporary.c_str(), AT_FDCWD, target.c_str(), flags) == 0) {
    return {};
  }
  // NFS has no RENAME_NOREPLACE. A hard link replaces nothing either, but FAT has none of those.
  return error_unless(errno == EINVAL && link(temporary.c_str(), target.c_str()) == 0);
}

/// An error unless the file that is at `target`, whose status is `old`, may be replaced.
std::error_code check_replaceable(const fs::path& target, const struct stat& old,
                                  IfExists if_exists) {
  if (if_exists == IfExists::refuse || !S_ISREG(old.st_mode)) {
    const bool is_folder = if_exists == IfExists::replace && S_ISDIR(old.st_mode);
    return std::make_error_code(is_folder ? std::errc::is_a_directory : std::errc::file_exists);
  }
  // A rename would replace even a read-only file.
  return error_unless(access(target.c_str(), W_OK) == 0);
}

void copy_permissions(const struct stat& old, const fs::path& temporary) {
  // Only root may give a file away, and some file systems have neither owners nor modes.
  if (chown(temporary.c_str(), old.st_uid, old.st_gid) != 0) {
    std::ignore = chown(temporary.c_str(), static_cast<uid_t>(-1), old.st_gid);
  }
  chmod(temporary.c_str(), old.st_mode & ACCESSPERMS);
}

}  // namespace

std::error_code write_atomically(const fs::path& path, IfExists if_exists,
                                 const FileWriteCallback& fill, FileReadPermission readers) {
  const fs::path target = if_exists == IfExists::replace ? link_target(path) : path;
  struct stat old {};
  const bool is_present = lstat(target.c_str(), &old) == 0;
  if (const auto failure =
          is_present ? check_replaceable(target, old, if_exists) : std::error_code()) {
    return failure;
  }
  const bool starts_private = is_present || readers == FileReadPermission::owner_only;
  const TemporaryFile temporary(folder_of(target),
                                starts_private ? S_IRUSR | S_IWUSR : DEFFILEMODE);
  std::error_code failure = temporary.failure() ? temporary.failure() : fill(temporary.path());
  if (failure) {
    return failure;
  }
  if (is_present && readers == FileReadPermission::usual) {
    copy_permissions(old, temporary.path());
  }
  failure = sync_to_disk(temporary.path());
  failure = failure ? failure : rename_into_place(temporary.path(), target, if_exists);
  if (!failure) {
    // The file is whole and in place by now, so it is no error if the folder cannot be synced.
    sync_to_disk(folder_of(target));
  }
  return failure;
}

std::error_code write_atomically(const fs::path& path, IfExists if_exists, std::string_view text,
                                 FileReadPermission readers) {
  if (if_exists == IfExists::replace && is_stream(path)) {
    // Opening /dev/stdout anew would start again at the top of a file that it is redirected to.
    const auto descriptor = descriptor_named(link_target(path));
    return descriptor ? write_all(*descriptor, text) : write_in_place(path, text);
  }
  const auto fill = [&](const fs::path& temporary) { return write_in_place(temporary, text); };
  return write_atomically(path, if_exists, fill, readers);
}

std::error_code check_writable(const fs::path& path) {
  const fs::path target = link_target(path);
  struct stat old {};
  const bool is_present = lstat(target.c_str(), &old) == 0;
  if (!is_present && errno != ENOENT) {
    return last_error();
  }
  const auto failure =
      is_present ? check_replaceable(target, old, IfExists::replace) : std::error_code();
  return failure ? failure : error_unless(access(folder_of(target).c_str(), W_OK) == 0);
}

fs::path temporary_path_in(const fs::path& folder) {
  std::random_device random;
  return folder / fmt::format("{}{:08x}{:08x}", temporary_prefix, random(), random());
}

bool is_temporary(const fs::path& path) {
  return path.filename().native().starts_with(temporary_prefix);
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return descriptor_named(link_target(path)) || fs::is_fifo(path, ignored) ||
         fs::is_character_file(path, ignored);
}

}  // namespace civrules
