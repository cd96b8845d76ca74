#include <algorithm>
#include <map>

#include "base/limits.hpp"
#include "load/files/file_finder.hpp"
#include "load/hints.hpp"
#include "load/packages/package.hpp"
#include "load/packages/scripts.hpp"

namespace civrules::load {
namespace {

void read_folder(RulesPackage& plugin, const RulesetRequest& request, FileFinder& finder) {
  plugin.name = finder.files().name_of(plugin.path);
  const auto manifest = finder.files().find_file(join_path(plugin.path, "plugin.ini"));
  if (const auto source = manifest ? finder.open(*manifest) : std::nullopt) {
    read_manifest(*source, plugin, finder.report());
  }
  const int errors = finder.report().error_count();
  read_loose_documents(plugin, finder);
  read_worlds_files(plugin, finder);
  if (auto script = reads_scripts(request, finder)
                        ? finder.files().find_file(join_path(plugin.path, "script.lua"))
                        : std::nullopt) {
    plugin.unread_scripts.push_back(std::move(*script));
  }
  if (!manifest && plugin.documents.empty() && plugin.discoveries.empty() &&
      plugin.unread_scripts.empty() && plugin.biome_and_layer_files.empty() &&
      finder.report().error_count() == errors) {
    finder.report()
        .error(code::missing_file, {}, "the folder {} is not a plugin", plugin.path)
        .hint("a plugin has a plugin.ini, *.ruleset files, a script.lua or Discoveries/*.json");
  }
}

void read_single_file(RulesPackage& plugin, FileFinder& finder) {
  const std::string name = finder.files().name_of(plugin.path);
  const std::string folder = parent_of(plugin.path);
  plugin.name = name.substr(0, name.rfind('.'));
  finder.files().allow(folder);
  const auto source = finder.open(plugin.path);
  if (source && finder.files().has_extension(name, ".json")) {
    plugin.discoveries.push_back(source->file);
  } else if (source) {
    plugin.documents.push_back({finder.read_sections(*source, plugin.mode, folder), source->file,
                                parse_name<RulesetPart>(plugin.name)});
  }
}

RulesPackage read_plugin(const std::string& path, const RulesetRequest& request,
                         FileFinder& finder) {
  const bool is_manifest = finder.files().is_same_name(finder.files().name_of(path), "plugin.ini");
  RulesPackage plugin{.path = is_manifest ? parent_of(path) : path,
                      .mode = {.tolerant = finder.files().is_first_edition()}};
  finder.files().allow(plugin.path);
  if (finder.files().is_folder(plugin.path)) {
    read_folder(plugin, request, finder);
  } else {
    read_single_file(plugin, finder);
  }
  read_plugin_sections(plugin, finder.report());
  return plugin;
}

std::optional<std::string> find_in(const std::vector<std::string>& folders, std::string_view name,
                                   FileSystem& files) {
  for (const std::string& folder : folders) {
    const std::string path = join_path(folder, name);
    if (files.is_folder(path) || files.is_file(path)) {
      return path;
    }
    for (const std::string& file : {path + ".ruleset", path + ".json"}) {
      if (auto found = files.find_file(file)) {
        return found;
      }
    }
  }
  return std::nullopt;
}

/// Tried last, so that it never hides a name that matches exactly.
std::optional<std::string> find_in_any_case(const std::vector<std::string>& folders,
                                            std::string_view name, FileSystem& files) {
  for (const std::string& folder : folders) {
    if (auto path = is_path(name) ? std::nullopt : files.find_folder(join_path(folder, name))) {
      return path;
    }
  }
  return std::nullopt;
}

/// Finds the requested plugins and those that they require, and sorts them so that each follows its
/// requirements.
class PluginResolver {
 public:
  PluginResolver(const RulesetRequest& request, FileFinder& finder)
      : request_(request), finder_(finder) {}

  void add_requested(const std::string& wanted) {
    const std::string given = without_final_slashes(wanted);
    FileSystem& files = finder_.files();
    auto path = is_path(wanted) || wanted.empty() ? std::nullopt
                                                  : find_in(finder_.data_path(), given, files);
    if (!path && !given.empty() && (files.is_folder(given) || files.is_file(given))) {
      path = given;
    }
    path = path ? path : find_in_any_case(finder_.data_path(), wanted, files);
    if (!path) {
      report_missing({wanted});
    } else if (!by_path_.contains(files.full_path(*path))) {
      read_and_add(*path);
    }
  }

  std::vector<RulesPackage> in_dependency_order() {
    for (std::size_t i = 0; i < found_.size(); ++i) {
      place(i, 0);
    }
    std::vector<RulesPackage> plugins;
    for (const std::size_t i : order_) {
      plugins.push_back(std::move(found_[i]));
    }
    return plugins;
  }

 private:
  enum class PlacementState : std::uint8_t { waiting, open, placed };

  std::optional<std::size_t> position_of(std::string_view name) const {
    const auto at = by_name_.find(lower_case(name));
    return at == by_name_.end() ? std::nullopt : std::optional(at->second);
  }

  std::size_t read_and_add(const std::string& path) {
    RulesPackage plugin = read_plugin(path, request_, finder_);
    if (position_of(plugin.name) && !finder_.files().is_folder(plugin.path)) {
      plugin.name = finder_.files().name_of(path);
    }
    if (const auto duplicate = position_of(plugin.name)) {
      finder_.report().error(code::duplicate, {}, "the plugins {} and {} are both named \"{}\"",
                             found_[*duplicate].path, path, plugin.name);
      return *duplicate;
    }
    by_name_.emplace(lower_case(plugin.name), found_.size());
    by_path_.emplace(finder_.files().full_path(plugin.path), found_.size());
    found_.push_back(std::move(plugin));
    states_.push_back(PlacementState::waiting);
    return found_.size() - 1;
  }

  std::vector<std::string> installed() const {
    std::vector<std::string> known;
    for (const std::string& folder : finder_.data_path()) {
      for (const std::string& entry : finder_.files().list(folder)) {
        if (entry.ends_with('/') &&
            finder_.files().find_file(join_path(folder, entry + "plugin.ini"))) {
          known.push_back(without_final_slashes(entry));
        }
      }
    }
    return known;
  }

  void report_missing(syntax::Token wanted) {
    if (is_path(wanted.text)) {
      finder_.report().error(code::missing_file, wanted.span, "there is no plugin at {}",
                             wanted.text);
      return;
    }
    const auto known = wants_hints(finder_.report()) ? installed() : std::vector<std::string>();
    Diagnostic& fault = finder_.report().error(code::missing_file, wanted.span,
                                               "no plugin is named \"{}\"", wanted.text);
    if (!known.empty()) {
      fault.hint("those installed are {}", join_list(known, "and"));
    }
  }

  /// Looks among the plugins already found, then beside the plugin that requires it, then on the
  /// data path.
  std::optional<std::size_t> find_required(syntax::Token name, const std::string& needed_by) {
    if (const auto known = position_of(name.text)) {
      return known;
    }
    std::vector<std::string> folders = finder_.data_path();
    const std::string beside = parent_of(needed_by);
    if (finder_.files().find_file(join_path(join_path(beside, name.text), "plugin.ini"))) {
      folders.insert(folders.begin(), beside);
    }
    auto path = is_path(name.text) ? std::nullopt : find_in(folders, name.text, finder_.files());
    path = path ? path : find_in_any_case(folders, name.text, finder_.files());
    if (!path) {
      report_missing(name);
      return std::nullopt;
    }
    const auto same = by_path_.find(finder_.files().full_path(*path));
    return same != by_path_.end() ? same->second : read_and_add(*path);
  }

  void place(std::size_t plugin, int depth) {
    if (states_[plugin] != PlacementState::waiting) {
      return;
    }
    states_[plugin] = PlacementState::open;
    for (const syntax::Token name : std::vector(found_[plugin].required)) {
      const auto other = find_required(name, std::string(found_[plugin].path));
      if (other && states_[*other] == PlacementState::open) {
        finder_.report().error(code::self_reference, name.span,
                               "\"{}\" requires \"{}\", which makes a cycle", found_[plugin].name,
                               name.text);
      } else if (other && depth == limits::nesting_depth) {
        finder_.report().error(code::limit_exceeded, name.span,
                               "plugins require each other deeper than the limit of {}", depth);
      } else if (other) {
        place(*other, depth + 1);
      }
    }
    states_[plugin] = PlacementState::placed;
    order_.push_back(plugin);
  }

  const RulesetRequest& request_;
  FileFinder& finder_;
  std::vector<RulesPackage> found_;
  /// Positions in `found_`, by name in lower case and by full path.
  std::map<std::string, std::size_t> by_name_;
  std::map<std::string, std::size_t> by_path_;
  std::vector<PlacementState> states_;
  std::vector<std::size_t> order_;
};

}  // namespace

std::vector<RulesPackage> read_plugins(const RulesetRequest& request, FileFinder& finder) {
  PluginResolver resolver(request, finder);
  for (const std::string& wanted : request.plugins) {
    resolver.add_requested(wanted);
  }
  return resolver.in_dependency_order();
}

std::optional<RulesPackage> read_stock_plugin(std::string_view name, const RulesetRequest& request,
                                              FileFinder& finder) {
  const auto path = find_in(request.own_folders, name, finder.files());
  if (!path) {
    return std::nullopt;
  }
  RulesPackage plugin = read_plugin(*path, request, finder);
  plugin.role = PackageRole::stock_plugin;
  return plugin;
}

}  // namespace civrules::load
