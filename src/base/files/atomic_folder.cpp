#include "base/files/atomic_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <optional>

#include <fcntl.h>
#include <unistd.h>

#include "base/files/atomic_file.hpp"

namespace civrules {
namespace {

namespace fs = std::filesystem;

void throw_if(std::error_code failure) {
  if (failure) {
    throw std::system_error(failure);
  }
}

/// A hidden folder for the new files. The destructor removes it, and what is left of them.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& parent) : path_(temporary_path_in(parent)) {
    fs::create_directory(path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    // Remove only what was put here: the user may have added a file while this folder was swapped
    // with theirs.
    std::error_code ignored;
    while (!entries_.empty()) {
      fs::remove(path_ / entries_.extract(std::prev(entries_.end())).value(), ignored);
    }
    fs::remove(path_, ignored);
  }

  const fs::path& path() const { return path_; }

  void write(const FolderUpdate& update) {
    for (const auto& [name, bytes] : update.files) {
      throw_if(write_atomically(prepare_path(name), IfExists::refuse, bytes));
    }
  }

  /// Hard-links into this folder everything of `folder` that the update leaves alone.
  void link_unchanged_files(const fs::path& folder, const FolderUpdate& update) {
    fs::permissions(path_, fs::status(folder).permissions());
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      const fs::path name = entry.path().lexically_relative(folder);
      if (fs::is_directory(entry.symlink_status())) {
        fs::create_directory(prepare_path(name), entry.path());
      } else if (!update.superseded.contains(name)) {
        fs::create_hard_link(entry.path(), prepare_path(name));
      }
    }
  }

 private:
  /// Makes the parent folders of `name`, records them and it for removal, and gives its full path.
  fs::path prepare_path(const fs::path& name) {
    for (fs::path part = name; !part.empty(); part = part.parent_path()) {
      entries_.insert(part);
    }
    fs::create_directories((path_ / name).parent_path());
    return path_ / name;
  }

  fs::path path_;
  /// What the destructor removes, last first, since a folder sorts before its contents.
  std::set<fs::path> entries_;
};

/// Swaps a folder with an updated copy, and swaps them back in the destructor. Meanwhile the
/// original is updated under the hidden name, so that a shell whose working folder it is stays in
/// it.
class FolderSwap {
 public:
  FolderSwap(const fs::path& folder, const FolderUpdate& update) : folder_(folder) {
    try {
      copy_.emplace(folder.parent_path());
      copy_->write(update);
      copy_->link_unchanged_files(folder, update);
      is_in_place_ = exchange();
    } catch (const std::system_error&) {
      // The parent may be read-only, or the folder a mount point. It is then updated where it is.
      copy_.reset();
    }
  }
  FolderSwap(const FolderSwap&) = delete;
  FolderSwap& operator=(const FolderSwap&) = delete;
  ~FolderSwap() {
    if (is_in_place_) {
      exchange();
    }
  }

  /// Where the original folder is while this object lives.
  const fs::path& original() const { return is_in_place_ ? copy_->path() : folder_; }

 private:
  bool exchange() const {
    return renameat2(AT_FDCWD, copy_->path().c_str(), AT_FDCWD, folder_.c_str(), RENAME_EXCHANGE) ==
           0;
  }

  fs::path folder_;
  std::optional<TemporaryFolder> copy_;
  bool is_in_place_ = false;
};

/// Throws if a new file would overwrite one that the update does not supersede.
void require_no_clash(const fs::path& folder, const FolderUpdate& update) {
  for (const FolderUpdate::NewFile& file : update.files) {
    if (fs::exists(fs::symlink_status(folder / file.path)) &&
        !update.superseded.contains(file.path)) {
      throw std::system_error(std::make_error_code(std::errc::file_exists));
    }
  }
}

/// Every step that is likely to fail comes before the first change to a file.
void update_in_place(const fs::path& folder, const FolderUpdate& update) {
  TemporaryFolder temporary(folder);
  temporary.write(update);
  require_no_clash(folder, update);
  std::set<std::string> stale = update.superseded;
  for (const FolderUpdate::NewFile& file : update.files) {
    const fs::path parent = (folder / file.path).parent_path();
    fs::create_directories(parent);
    if (access(parent.c_str(), W_OK) != 0) {
      throw std::system_error(errno, std::generic_category());
    }
    if (stale.erase(file.path) > 0) {
      fs::permissions(temporary.path() / file.path, fs::status(folder / file.path).permissions());
    }
  }
  for (const std::string& path : stale) {
    fs::remove(folder / path);
  }
  for (const FolderUpdate::NewFile& file : update.files) {
    fs::rename(temporary.path() / file.path, folder / file.path);
  }
}

void make_folder(const fs::path& folder, const FolderUpdate& update) {
  fs::create_directories(folder.parent_path());
  TemporaryFolder temporary(folder.parent_path());
  temporary.write(update);
  // This fails if a folder with files has appeared there meanwhile.
  fs::rename(temporary.path(), folder);
}

}  // namespace

std::error_code update_atomically(const fs::path& folder, const FolderUpdate& update) {
  try {
    fs::path target = fs::weakly_canonical(fs::absolute(folder));
    target = target.has_filename() ? target : target.parent_path();
    if (fs::exists(target)) {
      require_no_clash(target, update);
      update_in_place(FolderSwap(target, update).original(), update);
    } else {
      make_folder(target, update);
    }
  } catch (const std::system_error& failure) {
    return failure.code();
  }
  return {};
}

bool is_absent_or_empty(const fs::path& folder) {
  std::error_code failure;
  const fs::directory_iterator entries(folder, failure);
  return failure ? failure == std::errc::no_such_file_or_directory
                 : std::ranges::all_of(entries, is_temporary, &fs::directory_entry::path);
}

}  // namespace civrules
