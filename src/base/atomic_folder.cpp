#include "base/atomic_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <optional>

#include <fcntl.h>
#include <unistd.h>

#include "base/atomic_file.hpp"

namespace civrules {
namespace {

namespace fs = std::filesystem;

void throw_if(std::error_code failure) {
  if (failure) {
    throw std::system_error(failure);
  }
}

/// A hidden folder with the new files, which go again at the end of its scope.
class DraftFolder {
 public:
  explicit DraftFolder(const fs::path& parent) : path_(draft_path_in(parent)) {
    fs::create_directory(path_);
  }
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder() {
    // Only what was put here: the user may have added a file while this stood in for their folder.
    std::error_code ignored;
    while (!entries_.empty()) {
      fs::remove(path_ / entries_.extract(std::prev(entries_.end())).value(), ignored);
    }
    fs::remove(path_, ignored);
  }

  const fs::path& path() const { return path_; }

  void write(const FolderUpdate& update) {
    for (const auto& [name, bytes] : update.files) {
      throw_if(write_atomically(place_for(name), Existing::refuse, bytes));
    }
  }

  /// Takes in, as hard links, all of `folder` that the update leaves alone.
  void link_the_rest(const fs::path& folder, const FolderUpdate& update) {
    fs::permissions(path_, fs::status(folder).permissions());
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      const fs::path name = entry.path().lexically_relative(folder);
      if (fs::is_directory(entry.symlink_status())) {
        fs::create_directory(place_for(name), entry.path());
      } else if (!update.superseded.contains(name)) {
        fs::create_hard_link(entry.path(), place_for(name));
      }
    }
  }

 private:
  /// Makes the folders on the way, and notes all of it for removal.
  fs::path place_for(const fs::path& name) {
    for (fs::path part = name; !part.empty(); part = part.parent_path()) {
      entries_.insert(part);
    }
    fs::create_directories((path_ / name).parent_path());
    return path_ / name;
  }

  fs::path path_;
  /// A folder sorts before what is in it.
  std::set<fs::path> entries_;
};

/// For its lifetime, an updated copy takes the place of a folder. The folder itself is then updated
/// out of sight and put back, so that a shell whose working folder it is stays in it.
class StandIn {
 public:
  StandIn(const fs::path& folder, const FolderUpdate& update) : folder_(folder) {
    try {
      copy_.emplace(folder.parent_path());
      copy_->write(update);
      copy_->link_the_rest(folder, update);
      is_in_place_ = exchange();
    } catch (const std::system_error&) {
      // The parent may be read-only, or the folder a mount point. It is then updated where it is.
      copy_.reset();
    }
  }
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn() {
    if (is_in_place_) {
      exchange();
    }
  }

  /// Where the folder itself is meanwhile.
  const fs::path& original() const { return is_in_place_ ? copy_->path() : folder_; }

 private:
  bool exchange() const {
    return renameat2(AT_FDCWD, copy_->path().c_str(), AT_FDCWD, folder_.c_str(), RENAME_EXCHANGE) ==
           0;
  }

  fs::path folder_;
  std::optional<DraftFolder> copy_;
  bool is_in_place_ = false;
};

void require_room(const fs::path& folder, const FolderUpdate& update) {
  for (const FolderUpdate::File& file : update.files) {
    if (fs::exists(fs::symlink_status(folder / file.path)) &&
        !update.superseded.contains(file.path)) {
      throw std::system_error(std::make_error_code(std::errc::file_exists));
    }
  }
}

/// All that is likely to fail comes before the first change to a file.
void update_in_place(const fs::path& folder, const FolderUpdate& update) {
  DraftFolder draft(folder);
  draft.write(update);
  require_room(folder, update);
  std::set<std::string> stale = update.superseded;
  for (const FolderUpdate::File& file : update.files) {
    const fs::path parent = (folder / file.path).parent_path();
    fs::create_directories(parent);
    if (access(parent.c_str(), W_OK) != 0) {
      throw std::system_error(errno, std::generic_category());
    }
    if (stale.erase(file.path) > 0) {
      fs::permissions(draft.path() / file.path, fs::status(folder / file.path).permissions());
    }
  }
  for (const std::string& path : stale) {
    fs::remove(folder / path);
  }
  for (const FolderUpdate::File& file : update.files) {
    fs::rename(draft.path() / file.path, folder / file.path);
  }
}

void make_folder(const fs::path& folder, const FolderUpdate& update) {
  fs::create_directories(folder.parent_path());
  DraftFolder draft(folder.parent_path());
  draft.write(update);
  // This fails if a folder with files has appeared there meanwhile.
  fs::rename(draft.path(), folder);
}

}  // namespace

std::error_code update_atomically(const fs::path& folder, const FolderUpdate& update) {
  try {
    fs::path target = fs::weakly_canonical(fs::absolute(folder));
    target = target.has_filename() ? target : target.parent_path();
    if (fs::exists(target)) {
      require_room(target, update);
      update_in_place(StandIn(target, update).original(), update);
    } else {
      make_folder(target, update);
    }
  } catch (const std::system_error& failure) {
    return failure.code();
  }
  return {};
}

bool is_vacant(const fs::path& folder) {
  std::error_code failure;
  const fs::directory_iterator entries(folder, failure);
  return failure ? failure == std::errc::no_such_file_or_directory
                 : std::ranges::all_of(entries, is_draft, &fs::directory_entry::path);
}

}  // namespace civrules
