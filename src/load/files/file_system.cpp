#include "load/files/file_system.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace civrules::load {
namespace {

namespace fs = std::filesystem;

/// This entry of a recording gives the edition of the rules language by which its files are read.
/// Release 0.1.0 recorded the built-in rules, but no edition.
constexpr const char* edition_file = "(built in)/edition";

bool lacks_edition(const RecordedFiles& recording) {
  const auto first = recording.files.lower_bound(std::string(built_in_folder));
  return first != recording.files.end() && first->first.starts_with(built_in_folder) &&
         !recording.files.contains(edition_file);
}

/// Owns a file descriptor. It opens with O_NONBLOCK, since opening a named pipe could otherwise
/// block for ever.
class ReadOnlyFile {
 public:
  ReadOnlyFile(const std::string& path, int flags)
      : number_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags)),
        error_(number_ < 0 ? errno : 0) {}
  ReadOnlyFile(const ReadOnlyFile&) = delete;
  ReadOnlyFile& operator=(const ReadOnlyFile&) = delete;
  ~ReadOnlyFile() {
    if (number_ >= 0) {
      ::close(number_);
    }
  }

  int error() const { return error_; }

  Result<std::string, ReadFailure> read_all() const {
    struct stat status {};
    if (::fstat(number_, &status) != 0 || !S_ISREG(status.st_mode)) {
      return ReadFailure::unreadable;
    }
    if (static_cast<std::size_t>(status.st_size) > limits::file_bytes) {
      return ReadFailure::too_large;
    }
    std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
    for (std::size_t done = 0; done < bytes.size();) {
      const ssize_t count = ::read(number_, &bytes[done], bytes.size() - done);
      if (count <= 0) {
        return ReadFailure::unreadable;
      }
      done += static_cast<std::size_t>(count);
    }
    return bytes;
  }

 private:
  int number_;
  int error_;
};

/// The path with every symbolic link resolved. Empty if there is no such file.
std::string real_path(const std::string& path) {
  std::error_code error;
  return fs::canonical(path, error).string();
}

std::string working_folder() {
  std::error_code error;
  return fs::current_path(error).string();
}

std::vector<std::string> list_disk(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator at(folder, error); at != fs::end(at); at.increment(error)) {
    std::error_code ignored;
    names.push_back(at->path().filename().string() + (at->is_directory(ignored) ? "/" : ""));
  }
  return names;
}

std::vector<std::string> list_recording(const RecordedFiles& recording, const std::string& folder) {
  const std::string prefix = join_path(folder, "");
  std::vector<std::string> names;
  for (auto at = recording.files.upper_bound(prefix);
       at != recording.files.end() && at->first.starts_with(prefix); ++at) {
    const std::string rest = at->first.substr(prefix.size());
    const std::string name = rest.substr(0, std::min(rest.find('/'), rest.size()) + 1);
    if (names.empty() || names.back() != name) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace

FileSystem::FileSystem(RecordedFiles recording)
    : mode_(Mode::replay),
      recording_(std::move(recording)),
      is_first_edition_(lacks_edition(recording_)) {}

void FileSystem::overlay(const std::string& path, std::string text) {
  overlays_.emplace(fs::path(path).filename(),
                    std::pair(real_path(parent_of(path)), std::move(text)));
}

const std::string* FileSystem::overlay_of(const std::string& path) const {
  const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  for (auto [at, end] = overlays_.equal_range(name); at != end; ++at) {
    if (at->second.first == real_path(parent_of(path))) {
      return &at->second.second;
    }
  }
  return nullptr;
}

void FileSystem::start_recording() {
  if (mode_ == Mode::disk) {
    mode_ = Mode::record;
    recording_.working_folder = working_folder();
    recording_.files[edition_file] = "4";
  }
}

bool FileSystem::is_second_edition() const {
  const auto edition = recording_.files.find(edition_file);
  return edition != recording_.files.end() && edition->second == "2";
}

bool FileSystem::predates_scripts() const {
  const auto edition = recording_.files.find(edition_file);
  return is_first_edition_ || is_second_edition() ||
         (edition != recording_.files.end() && edition->second == "3");
}

bool FileSystem::is_same_name(std::string_view a, std::string_view b) const {
  return is_first_edition_ ? a == b : same_name(a, b);
}

bool FileSystem::has_extension(std::string_view name, std::string_view extension) const {
  return name.size() >= extension.size() &&
         is_same_name(name.substr(name.size() - extension.size()), extension);
}

std::string FileSystem::spelling_in(const std::string& folder, std::string_view name) {
  const auto [names, is_new] = spellings_.try_emplace(folder);
  if (is_new && !is_first_edition_) {
    for (const std::string& entry : list_unrecorded(folder)) {
      names->second.emplace(lower_case(entry), entry);
    }
  }
  const auto found = names->second.find(lower_case(name));
  return found == names->second.end() ? "" : found->second;
}

std::optional<std::string> FileSystem::find_file(const std::string& path) {
  if (is_file(path)) {
    return path;
  }
  const std::size_t start = path.rfind('/') + 1;
  const std::string name = spelling_in(parent_of(path), path.substr(start));
  const std::string spelt = path.substr(0, start) + name;
  return !name.empty() && is_file(spelt) ? std::optional(spelt) : std::nullopt;
}

std::optional<std::string> FileSystem::find_folder(const std::string& path) {
  const std::size_t start = path.rfind('/') + 1;
  const std::string name = spelling_in(parent_of(path), path.substr(start) + "/");
  const std::string spelt = without_final_slashes(path.substr(0, start) + name);
  return !name.empty() && is_folder(spelt) ? std::optional(spelt) : std::nullopt;
}

bool FileSystem::is_file(const std::string& path) {
  if (mode_ == Mode::replay) {
    return recording_.files.contains(path);
  }
  std::error_code error;
  const bool found = fs::is_regular_file(path, error) || overlay_of(path) != nullptr;
  if (found && mode_ == Mode::record) {
    recording_.files.try_emplace(path);
  }
  return found;
}

bool FileSystem::is_folder(const std::string& path) {
  const std::string prefix = join_path(path, "");
  if (mode_ == Mode::replay) {
    const auto first = recording_.files.lower_bound(prefix);
    return first != recording_.files.end() && first->first.starts_with(prefix);
  }
  std::error_code error;
  const bool found = fs::is_directory(path, error);
  if (found && mode_ == Mode::record) {
    recording_.files.try_emplace(prefix);
  }
  return found;
}

std::vector<std::string> FileSystem::list_unrecorded(const std::string& folder) const {
  auto names = mode_ == Mode::replay ? list_recording(recording_, folder) : list_disk(folder);
  for (const auto& [name, overlay] : overlays_) {
    if (std::ranges::count(names, name) == 0 && overlay.first == real_path(folder)) {
      names.push_back(name);
    }
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> FileSystem::list(const std::string& folder) {
  std::vector<std::string> names = list_unrecorded(folder);
  if (mode_ == Mode::record) {
    for (const std::string& name : names) {
      recording_.files.try_emplace(join_path(folder, name));
    }
  }
  return names;
}

std::string FileSystem::full_path(const std::string& path) const {
  const bool is_renamed = mode_ == Mode::replay && path.starts_with(renamed_folder);
  const fs::path start = mode_ == Mode::disk ? working_folder()
                         : is_renamed        ? ""
                                             : recording_.working_folder;
  return (start / path / "").lexically_normal().string();
}

std::string FileSystem::name_of(const std::string& path) const {
  return fs::path(full_path(path)).parent_path().filename().string();
}

void FileSystem::allow(const std::string& path) {
  if (const std::string real = mode_ == Mode::replay ? "" : real_path(path); !real.empty()) {
    allowed_.insert(join_path(real, ""));
    is_folder_allowed_.clear();
  }
}

bool FileSystem::is_allowed(const std::string& path) const {
  if (mode_ == Mode::replay) {
    return true;
  }
  const std::string real = real_path(path);
  const std::string whole = real.empty() ? "" : join_path(real, "");
  for (auto end = whole.find('/'); end != std::string::npos; end = whole.find('/', end + 1)) {
    if (allowed_.contains(std::string_view(whole).substr(0, end + 1))) {
      return true;
    }
  }
  return false;
}

/// Caches its answers, since resolving links costs more than reading a small file.
bool FileSystem::is_in_allowed_folder(const std::string& path) {
  const auto [cached, is_new] = is_folder_allowed_.try_emplace(parent_of(path));
  if (is_new) {
    cached->second = is_allowed(cached->first);
  }
  return cached->second;
}

Result<std::string, ReadFailure> FileSystem::read_disk(const std::string& path) {
  if (const std::string* text = overlay_of(path)) {
    return text->size() > limits::file_bytes ? ReadFailure::too_large
                                             : Result<std::string, ReadFailure>(*text);
  }
  const ReadOnlyFile file(path, O_NOFOLLOW);
  if (file.error() == ENOENT || file.error() == ENOTDIR || file.error() == ENAMETOOLONG) {
    return ReadFailure::missing;
  }
  if (file.error() == 0 && is_in_allowed_folder(path)) {
    return file.read_all();
  }
  if (real_path(path).empty()) {
    return ReadFailure::unreadable;
  }
  return is_allowed(path) ? ReadOnlyFile(path, 0).read_all() : ReadFailure::outside;
}

Result<std::string, ReadFailure> FileSystem::read(const std::string& path) {
  if (mode_ == Mode::replay) {
    const auto found = recording_.files.find(path);
    if (found == recording_.files.end()) {
      return ReadFailure::missing;
    }
    return found->second;
  }
  auto bytes = read_disk(path);
  if (bytes && mode_ == Mode::record) {
    recording_.files[path] = *bytes;
  }
  return bytes;
}

std::string FileSystem::read_built_in(const std::string& path, std::string_view text) {
  return mode_ == Mode::disk ? std::string(text)
                             : recording_.files.try_emplace(path, text).first->second;
}

}  // namespace civrules::load
