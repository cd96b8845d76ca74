#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "load/load.hpp"
#include "rules/dialect.hpp"
#include "syntax/section_file.hpp"

// A ruleset or a plugin as it is found on the data path: parsed, with no name resolved.

namespace civrules::load {

class Shelf;

/// The files of a Freeciv ruleset.
enum class Part : std::uint8_t {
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

/// What Freeciv's default script does, and a plugin's rules may do in its place.
enum class StockRule : std::uint8_t { huts, partisans };
/// What a plugin says that its own rules do to one of those.
enum class StockChoice : std::uint8_t { add, replace };

}  // namespace civrules::load

template <>
inline constexpr auto civrules::names_of<civrules::load::StockRule> =
    name_list("huts", "partisans");
template <>
inline constexpr auto civrules::names_of<civrules::load::StockChoice> = name_list("add", "replace");
template <>
inline constexpr auto civrules::names_of<civrules::load::Part> =
    name_list("game", "techs", "buildings", "units", "terrain", "governments", "cities", "nations",
              "styles", "effects", "actions");

namespace civrules::load {

/// The rules by which a section is read.
struct Manner {
  Dialect dialect = Dialect::v3_0;
  /// Whether it is meant for Freeciv itself, and so is held to what that version takes. Otherwise
  /// it may use every name of every dialect, and leave out all but names.
  bool stock = false;
  /// Written while the version was in development, when the older spellings still worked.
  bool development = false;
  /// Its options have the token `civrules`, by which it says that it needs our additions.
  bool extended = false;
  /// Nobody can mend it, as it is built in or comes from a saved game of the first edition.
  bool tolerant = false;

  /// Whether a value that cannot mean what it says is an error. Otherwise it is a warning, and is
  /// read as Freeciv would.
  bool is_strict() const { return !stock && !tolerant; }
  Severity severity() const { return is_strict() ? Severity::error : Severity::warning; }
  /// For the sections in our own language, which may stand in a file of Freeciv's.
  Manner unbound() const { return {dialect, false, development, extended, tolerant}; }
  bool is(Dialects set) const { return stock && set.contains(dialect); }
  bool is_up_to(Dialect last) const { return is(dialects::between(Dialect::v2_1, last)); }
  /// We have checked all of 3.0's vocabulary, but other versions may know more than our tables.
  bool may_know_more() const { return stock && dialect != Dialect::v3_0; }
};

struct Document {
  syntax::SectionFile syntax;
  FileId file;
  /// Which of a ruleset's files it is named as, if any.
  std::optional<Part> part;
};

/// Where one file takes in another.
struct Inclusion {
  syntax::Token name;
  FileId file;
};

struct Package {
  enum class Role : std::uint8_t {
    ruleset,
    plugin,
    /// Loaded unasked, so whatever of it does not suit the ruleset is dropped in silence.
    stock_plugin,
    /// What Freeciv and Worlds have built in. Dropped likewise.
    built_in
  };

  Role role = Role::plugin;
  std::string name;
  std::string version;
  std::string description;
  std::string path;
  Manner manner;
  std::vector<Document> documents;
  /// The JSON files of a Worlds mod.
  std::vector<FileId> discoveries;
  std::vector<FileId> surroundings;
  std::vector<std::string> scripts;
  std::vector<syntax::Token> required;
  std::vector<syntax::Token> disabled;
  std::map<StockRule, StockChoice> stock_choices;

  /// Null if it has no such file.
  const Document* find(Part part) const {
    const auto found = std::ranges::find(documents, part, &Document::part);
    return found == documents.end() ? nullptr : &*found;
  }
  /// What a plugin's `disable` calls one of this package's sections.
  std::string qualified(std::string_view section) const {
    return (role == Role::ruleset ? "" : name + ":").append(section);
  }
};

/// Reports why it gives nothing.
std::optional<Package> read_ruleset_package(const Request& request, Shelf& shelf);
/// The plugins asked for, each after those that it requires.
std::vector<Package> read_plugins(const Request& request, Shelf& shelf);
/// Nothing, and no fault, if it is not installed.
std::optional<Package> read_stock_plugin(std::string_view name, const Request& request,
                                         Shelf& shelf);

/// Adds every `*.ruleset` file of the package's folder that no other includes.
void read_loose_documents(Package& package, Shelf& shelf);
/// Adds `Discoveries/*.json` and the like.
void read_worlds_files(Package& package, Shelf& shelf);
/// Fills in what `plugin.ini` says.
void read_manifest(syntax::SourceText source, Package& plugin, Report& report);
/// Likewise for a `[plugin]` section among its rules, for a plugin that is a single file.
void read_plugin_sections(Package& plugin, Report& report);

}  // namespace civrules::load
