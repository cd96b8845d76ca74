#include "store/rules_source.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"

namespace civrules::store {
namespace {

bool is_absolute(std::string_view path) {
  return path.starts_with('/');
}

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

/// The prefix of `folder/path` that can be renamed without changing what is loaded. The loader
/// needs the last `names_needed` components, and any that a ".." climbs over. The prefix is empty
/// for the root folder.
std::string unneeded_start(std::string_view folder, std::string_view path, int names_needed) {
  const std::string whole = is_absolute(path) ? std::string(path) : load::join_path(folder, path);
  const std::vector<std::string_view> names = split(std::string_view(whole).substr(1), '/');
  auto unneeded = is_absolute(path) ? std::ssize(names) : std::ranges::count(folder, '/');
  std::ptrdiff_t depth = 0;
  for (const std::string_view name : names) {
    const bool is_plain = !name.empty() && name != "." && name != "..";
    depth += is_plain ? 1 : name == ".." ? -1 : 0;
    unneeded = is_plain ? unneeded : std::min(unneeded, depth);
  }
  std::string start;
  for (std::ptrdiff_t i = 0; i < std::min(unneeded, depth - names_needed); ++i) {
    start.append("/").append(names[static_cast<std::size_t>(i)]);
  }
  return start;
}

std::string from_root(std::string_view path) {
  return fmt::format("{}0){}", load::renamed_folder, path);
}

/// Gives numbers to the folders that rules were found in.
class FolderNumbers {
 public:
  explicit FolderNumbers(const RulesSource& source) : files_(source.files) {
    const load::RulesetRequest& request = source.request;
    for (const auto* folders : {&request.data_path, &request.own_folders}) {
      for (const std::string& folder : *folders) {
        add(folder, 0);
      }
    }
    // A ruleset or a plugin is named after its folder or file.
    add(request.ruleset, 1);
    for (const std::string& plugin : request.plugins) {
      add(plugin, lower_case(plugin).ends_with("/plugin.ini") ? 2 : 1);
    }
  }

  std::string working_folder() const {
    if (!has_relative_paths_) {
      return "";
    }
    const std::string& folder = files_.working_folder;
    std::string renamed = rename(folder);
    // Relative paths that climb to the root need the working folder's depth, but not its names.
    if (renamed == from_root(folder)) {
      renamed = from_root("");
      for (auto depth = std::ranges::count(folder, '/'); depth > 0 && folder != "/"; --depth) {
        renamed += "/-";
      }
    }
    return renamed;
  }

  std::string rename(const std::string& path) const {
    // The outermost folder is taken, so that a file which two of them reach has one name. The root
    // would hide nothing, and so comes last.
    const auto found = std::ranges::find_if(
        folders_, [&](const std::string& each) { return !each.empty() && is_within(path, each); });
    if (found == folders_.end()) {
      return is_absolute(path) ? from_root(path) : path;
    }
    return fmt::format("{}{}){}", load::renamed_folder, std::distance(folders_.begin(), found) + 1,
                       path.substr(found->size()));
  }

 private:
  void add(const std::string& path, int names_needed) {
    if (!is_absolute(path)) {
      const std::string plain = load::without_final_slashes(path);
      const auto inside = files_.files.lower_bound(plain + "/");
      if (!files_.files.contains(plain) &&
          (inside == files_.files.end() || !is_within(inside->first, plain))) {
        return;
      }
      has_relative_paths_ = true;
    }
    std::string folder = unneeded_start(files_.working_folder, path, names_needed);
    if (is_named_in_a_file(folder)) {
      folder.erase(folder.rfind('/'));
    }
    folders_.insert(std::move(folder));
  }

  /// A plugin of one file may include "NAME/more.ruleset", where NAME is that of its folder.
  bool is_named_in_a_file(const std::string& folder) const {
    const std::string mention = '"' + folder.substr(folder.rfind('/') + 1) + '/';
    return !folder.empty() && std::ranges::any_of(files_.files, [&](const auto& file) {
      return file.second.find(mention) != std::string::npos;
    });
  }

  const load::RecordedFiles& files_;
  /// A folder comes before those inside it.
  std::set<std::string> folders_;
  bool has_relative_paths_ = false;
};

}  // namespace

bool has_absolute_paths(const RulesSource& source) {
  return is_absolute(source.files.working_folder) ||
         std::ranges::any_of(source.files.files,
                             [](const auto& file) { return is_absolute(file.first); });
}

RulesSource without_absolute_paths(const RulesSource& source) {
  if (!has_absolute_paths(source)) {
    return source;
  }
  const FolderNumbers folders(source);
  RulesSource renamed{source.request, {.working_folder = folders.working_folder()}};
  load::RulesetRequest& request = renamed.request;
  request.ruleset = folders.rename(request.ruleset);
  for (auto* paths : {&request.plugins, &request.data_path, &request.own_folders}) {
    for (std::string& path : *paths) {
      path = folders.rename(path);
    }
  }
  for (const auto& [path, content] : source.files.files) {
    renamed.files.files.emplace(folders.rename(path), content);
  }
  return renamed;
}

}  // namespace civrules::store
