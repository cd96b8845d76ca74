#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "load/dialects/read_mode.hpp"
#include "load/load.hpp"
#include "rules/dialect.hpp"
#include "rules/scripts/script_files.hpp"
#include "syntax/section_file.hpp"

namespace civrules::load {

class FileFinder;

/// The standard files of a Freeciv ruleset, such as game.ruleset.
enum class RulesetPart : std::uint8_t {
  game,
  techs,
  buildings,
  units,
  terrain,
  governments,
  cities,
  nations,
  styles,
  effects,
  actions
};

/// A rule that Freeciv's default script implements, and that a plugin's rules may replace.
enum class StockScriptRule : std::uint8_t { huts, partisans };
/// Whether a plugin declares that its own rules add to a stock rule or replace it.
enum class StockScriptRuleChoice : std::uint8_t { add, replace };

}  // namespace civrules::load

template <>
inline constexpr auto civrules::names_of<civrules::load::StockScriptRule> =
    name_list("huts", "partisans");
template <>
inline constexpr auto civrules::names_of<civrules::load::StockScriptRuleChoice> =
    name_list("add", "replace");
template <>
inline constexpr auto civrules::names_of<civrules::load::RulesetPart> =
    name_list("game", "techs", "buildings", "units", "terrain", "governments", "cities", "nations",
              "styles", "effects", "actions");

namespace civrules::load {

/// One parsed rules file, with all that it includes.
struct RulesDocument {
  syntax::SectionFile syntax;
  FileId file;
  /// Which of a ruleset's standard files it is, going by its name. Nothing for any other name.
  std::optional<RulesetPart> part;
};

/// A place where one file includes another, and the file that it includes.
struct FileInclusion {
  syntax::Token name;
  FileId file;
};

/// How a package came to be loaded.
enum class PackageRole : std::uint8_t {
  ruleset,
  plugin,
  /// Loaded without being asked for, so any of its rules that do not suit the ruleset are dropped
  /// silently.
  stock_plugin,
  /// The rules that Freeciv and Worlds have built in. Those that do not suit the ruleset are
  /// dropped silently too.
  built_in
};

/// A ruleset or a plugin, parsed but with no name resolved.
struct RulesPackage {
  PackageRole role = PackageRole::plugin;
  std::string name;
  std::string version;
  std::string description;
  std::string path;
  ReadMode mode;
  std::vector<RulesDocument> documents;
  /// The JSON files of a Worlds mod.
  std::vector<FileId> discoveries;
  std::vector<FileId> biome_and_layer_files;
  std::vector<ScriptFile> script_files;
  /// The strings of a ruleset's luadata.txt.
  std::map<std::string, std::string> script_data;
  /// The paths of its own Lua files that are not among `script_files`.
  std::vector<std::string> unread_scripts;
  /// The manifest's `requires` and `disable` lists.
  std::vector<syntax::Token> required;
  std::vector<syntax::Token> disabled;
  std::map<StockScriptRule, StockScriptRuleChoice> stock_choices;

  /// Null if the package has no such file.
  const RulesDocument* find(RulesetPart part) const {
    const auto found = std::ranges::find(documents, part, &RulesDocument::part);
    return found == documents.end() ? nullptr : &*found;
  }
  /// What a plugin's `disable` calls one of this package's sections.
  std::string qualified(std::string_view section) const {
    return (role == PackageRole::ruleset ? "" : name + ":").append(section);
  }
};

/// Finds one of the ruleset's own files, without falling back to `default/`.
std::optional<std::string> find_own_part(const std::string& ruleset, RulesetPart part,
                                         FileFinder& finder);
/// Finds and parses the requested ruleset. On failure it reports the reason and returns nothing.
std::optional<RulesPackage> read_ruleset_package(const RulesetRequest& request, FileFinder& finder);
/// Finds and parses the requested plugins and those that they require. Each comes after its
/// requirements.
std::vector<RulesPackage> read_plugins(const RulesetRequest& request, FileFinder& finder);
/// Returns nothing, and reports nothing, if the plugin is not installed.
std::optional<RulesPackage> read_stock_plugin(std::string_view name, const RulesetRequest& request,
                                              FileFinder& finder);

/// Adds every `*.ruleset` file in the package's folder that no other file includes.
void read_loose_documents(RulesPackage& package, FileFinder& finder);
/// Adds the JSON files in the package's `Discoveries`, `Layers` and `Biomes` folders.
void read_worlds_files(RulesPackage& package, FileFinder& finder);
inline constexpr auto manifest_keys =
    name_list("name", "version", "description", "requires", "disable", "huts", "partisans");
/// Reads a `plugin.ini` into `plugin`.
void read_manifest(syntax::SourceText source, RulesPackage& plugin, Report& report);
/// Reads the `[plugin]` sections among a plugin's rules, which let a single-file plugin set `huts`
/// and `partisans`.
void read_plugin_sections(RulesPackage& plugin, Report& report);

}  // namespace civrules::load
