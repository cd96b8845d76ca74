#include "load/checks/stray_files.hpp"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "base/files/side_files.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"

namespace civrules::load {
namespace {

/// Documents, pictures, sounds, tools, and what civrules itself runs or writes.
constexpr std::string_view other_extensions =
    "md rst pdf html png jpg jpeg gif svg ogg wav po pot py sh scenario civrules "
    "civrules-wal civrules-shm db db-wal db-shm sqlite tap log";
/// Other tools use these formats too. In a Discoveries folder, though, such a file is probably a
/// discovery in the wrong format.
constexpr auto data_extensions = name_list("yml", "yaml", "csv", "tsv", "xml");
constexpr std::string_view other_stems =
    "readme license licence copying notice authors credits changelog changes news todo makefile";
constexpr auto other_names = name_list("civrules.ini", "desktop.ini");

std::string_view extension_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : name.substr(dot + 1);
}

/// The name that the file was meant to have. Empty if that cannot be told.
std::string intended_name(std::string_view name) {
  const std::string_view bare = name.substr(0, name.rfind('.'));
  const std::string inner = lower_case(extension_of(bare));
  // Some editors add ".txt" to whatever they save.
  const bool is_rules = inner == "ruleset" || inner == "json" || inner == "ini";
  return std::string(is_rules && same_name(extension_of(name), "txt") ? bare : "");
}

bool may_hold_rules(std::string_view entry, bool is_among_discoveries) {
  static const auto extensions = split(other_extensions, ' ');
  static const auto stems = split(other_stems, ' ');
  const std::string name = lower_case(entry);
  const std::string_view extension = extension_of(name);
  if (extension == "ruleset" || extension == "json" || !intended_name(name).empty()) {
    return true;
  }
  return !name.starts_with('.') && std::ranges::count(other_names, name) == 0 &&
         (is_among_discoveries || std::ranges::count(data_extensions, extension) == 0) &&
         std::ranges::count(extensions, extension) == 0 &&
         std::ranges::count(stems, name.substr(0, name.find_first_of(".-"))) == 0;
}

class StrayFileSearch {
 public:
  explicit StrayFileSearch(FileFinder& finder) : files_(finder.files()), report_(finder.report()) {
    for (const std::string& path : finder.tried()) {
      read_.insert(files_.full_path(path));
    }
  }

  void search(const std::string& top) {
    // The search is limited, since the folder may be somebody's home or hold a link to itself.
    constexpr int most_folders = 200;
    std::deque<std::string> folders{top};
    for (int count = 0; !folders.empty(); ++count, folders.pop_front()) {
      if (count >= most_folders || !files_.is_allowed(folders.front())) {
        add_warning(folders.front(), fmt::format("nothing reads the folder {}", folders.front()));
      } else {
        search(folders.front(), count > 0, folders);
      }
    }
  }

 private:
  void search(const std::string& folder, bool is_subfolder, std::deque<std::string>& subfolders) {
    const std::vector<std::string> entries = files_.list_unrecorded(folder);
    // A tests folder holds scenarios with the rules and saves that they load.
    if (is_subfolder && same_name(files_.name_of(folder), "tests") &&
        std::ranges::any_of(entries,
                            [&](auto& name) { return files_.has_extension(name, ".scenario"); })) {
      return;
    }
    const bool is_discoveries = same_name(files_.name_of(folder), "Discoveries");
    std::vector<std::string> strays;
    for (const std::string& name : entries) {
      const std::string path = join_path(folder, name);
      if (name.ends_with('/')) {
        if (!name.starts_with('.')) {
          subfolders.push_back(without_final_slashes(path));
        }
      } else if (!is_side_file(name) && may_hold_rules(name, is_discoveries) &&
                 read_.insert(files_.full_path(path)).second) {
        strays.push_back(name);
      }
    }
    if (!strays.empty()) {
      report(folder, std::move(strays));
    }
  }

  void report(const std::string& folder, std::vector<std::string> names) {
    constexpr std::size_t most_named = 20;
    const std::string path = join_path(folder, names.front());
    std::string meant = intended_name(names.front());
    if (closest_name(files_.name_of(folder), name_list("Discoveries")) &&
        !same_name(files_.name_of(folder), "Discoveries")) {
      meant = "Discoveries/";
    }
    for (std::string& name : names) {
      name = fmt::format("\"{}\"", name);
    }
    if (names.size() > most_named + 1) {
      names[most_named] = fmt::format("{} more", names.size() - most_named);
      names.resize(most_named + 1);
    }
    add_warning(path, "nothing reads " + join_list(names, "or")).advice =
        meant.empty()
            ? "a plugin's rules are in plugin.ini, *.ruleset, script.lua and Discoveries/*.json"
            : fmt::format("did you mean \"{}\"?", meant);
  }

  Diagnostic& add_warning(const std::string& path, std::string message) {
    const FileId file = report_.sources().add(path, "");
    return report_.add(Severity::warning, code::unread_file, {file}, std::move(message));
  }

  FileSystem& files_;
  Report& report_;
  /// The full paths of the files that have been read or already reported.
  std::set<std::string> read_;
};

}  // namespace

void report_stray_files(std::span<const RulesPackage> packages, FileFinder& finder) {
  // A mod for an unsupported version has been reported already, which explains its unread files.
  if (std::ranges::any_of(finder.report().diagnostics(), [](const Diagnostic& fault) {
        return fault.severity == Severity::error && fault.code == code::unsupported_version;
      })) {
    return;
  }
  std::vector<std::string> folders;
  for (const RulesPackage& package : packages) {
    if (package.role == PackageRole::plugin) {
      folders.push_back(package.path);
    } else if (package.role == PackageRole::ruleset) {
      // A ruleset's folder has many files for Freeciv or for a host, so only its Discoveries folder
      // is searched.
      for (const std::string& entry : finder.files().list_unrecorded(package.path)) {
        if (same_name(entry, "Discoveries/")) {
          folders.push_back(without_final_slashes(join_path(package.path, entry)));
        }
      }
    }
  }
  // Starting a search resolves the path of every file that was read, which takes a tenth of the
  // time of a load.
  if (folders.empty()) {
    return;
  }
  StrayFileSearch strays(finder);
  for (const std::string& folder : folders) {
    strays.search(folder);
  }
}

}  // namespace civrules::load
