#include "cli/output/output_folder.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/files/atomic_folder.hpp"
#include "base/text.hpp"
#include "cli/exit_error.hpp"
#include "load/files/file_system.hpp"

namespace civrules::cli {

OutputFolder::OutputFolder(const CommandLineOption& option, OutputFolderKind kind,
                           const OptionValues& args)
    : kind_(kind), as_given_(args.text(option).value_or("")) {
  if (as_given_.empty()) {
    throw ExitError(ExitStatus::bad_usage,
                    fmt::format("{} needs --{} DIR", kind.subcommand, option.name));
  }
  std::error_code ignored;
  path_ =
      load::without_final_slashes(std::filesystem::absolute(as_given_, ignored).lexically_normal());
}

/// Empty if there is no such file, or if this subcommand did not write it.
std::string OutputFolder::earlier_note() const {
  load::FileSystem files;
  files.allow(path_);
  const auto note = files.read(path_ / kind_.note);
  const std::string signature = fmt::format("\"civrules {}\"", kind_.subcommand);
  return note && note->find(signature) != std::string::npos ? *note : "";
}

void OutputFolder::check() const {
  if (!is_absent_or_empty(path_) && earlier_note().empty()) {
    throw ExitError(ExitStatus::bad_input,
                    fmt::format("{} is in the way: it is neither empty nor an earlier {}",
                                as_given_, kind_.subcommand));
  }
}

/// The relative paths of the files that are as an earlier run wrote them, or as this one would.
std::set<std::string> OutputFolder::untouched_files(const author::FolderFiles& fresh) const {
  const std::string note = earlier_note();
  if (note.empty()) {
    return {};
  }
  load::FileSystem files;
  files.allow(path_);
  std::set<std::string> untouched{std::string(kind_.note)};
  std::error_code failure;
  for (std::filesystem::recursive_directory_iterator entry(path_, failure), end;
       !failure && entry != end; entry.increment(failure)) {
    const std::string name = entry->path().lexically_relative(path_);
    const auto bytes = files.read(entry->path());
    const auto same = fresh.find(name);
    if (bytes && (author::is_as_noted(note, name, *bytes) ||
                  (same != fresh.end() && same->second == *bytes))) {
      untouched.insert(name);
    }
  }
  return untouched;
}

void OutputFolder::write(const author::FolderFiles& files) const {
  FolderUpdate update{.superseded = untouched_files(files)};
  std::error_code ignored;
  std::vector<std::string> edited;
  for (const auto& [name, bytes] : files) {
    if (std::filesystem::exists(std::filesystem::symlink_status(path_ / name, ignored)) &&
        !update.superseded.contains(name)) {
      edited.push_back(name);
    }
    update.files.push_back({name, bytes});
  }
  if (!edited.empty()) {
    throw ExitError(
        ExitStatus::bad_input,
        fmt::format("nothing was written, since changes to {} in {} would be lost; move "
                    "or delete what has changed",
                    join_list(edited, "and"), path_.native()));
  }
  // The note is replaced last, since only the old note proves that the old files are unedited.
  std::ranges::stable_partition(update.files,
                                [&](const auto& file) { return file.path != kind_.note; });
  require_written(path_, update_atomically(path_, update));
}

}  // namespace civrules::cli
