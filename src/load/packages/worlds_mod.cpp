#include "load/discoveries/worlds_json.hpp"
#include "load/files/file_finder.hpp"
#include "load/packages/package.hpp"

// Finds the JSON files of a Worlds mod in a ruleset or a plugin.

namespace civrules::load {
namespace {

/// Opens the JSON files in the package's subfolders of this name. There may be several, differing
/// in letter case.
void open_json_files(const RulesPackage& package, std::string_view subfolder, FileFinder& finder,
                     std::vector<FileId>& opened) {
  FileSystem& files = finder.files();
  for (const std::string& entry : files.list_unrecorded(package.path)) {
    if (!files.is_same_name(entry, subfolder)) {
      continue;
    }
    const std::string folder = join_path(package.path, entry);
    for (const std::string& name : files.list(folder)) {
      const bool wanted = files.has_extension(name, ".json") && !name.starts_with('.');
      if (const auto source = wanted ? finder.open(join_path(folder, name)) : std::nullopt) {
        opened.push_back(source->file);
      }
    }
  }
}

/// Whether the mod is for a version of Worlds that we read. Like Worlds, this goes by the mod's
/// `version.json`.
bool is_readable_mod(const RulesPackage& package, FileFinder& finder) {
  const auto path = finder.files().find_file(join_path(package.path, "version.json"));
  if (!path) {
    return true;
  }
  const auto source = finder.open(*path);
  const auto json =
      source ? read_worlds_json(source->file, package.mode, finder.report()) : std::nullopt;
  const syntax::JsonNode* version = json ? json->find("loader_version") : nullptr;
  if (version != nullptr && !version->text.chars().starts_with("0.3.3")) {
    finder.report()
        .error(code::unsupported_version, version->span,
               "this mod is for Worlds {}, whose language civrules does not read",
               version->text.chars())
        .hint("discoveries up to Worlds 0.3.3 are read");
    return false;
  }
  return json.has_value();
}

}  // namespace

void read_worlds_files(RulesPackage& package, FileFinder& finder) {
  if (!is_readable_mod(package, finder)) {
    return;
  }
  open_json_files(package, "Discoveries/", finder, package.discoveries);
  open_json_files(package, "Layers/", finder, package.biome_and_layer_files);
  open_json_files(package, "Biomes/", finder, package.biome_and_layer_files);
}

}  // namespace civrules::load
