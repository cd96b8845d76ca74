#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "base/result.hpp"

namespace civrules {
enum class Dialect : std::uint8_t;
struct FormulaComparison;
struct Requirement;
struct Ruleset;
}  // namespace civrules

namespace civrules::load {

/// A host runs no Lua, and an export copies the ruleset's own files unread.
enum class ScriptsToRead : std::uint8_t { all, of_plugins, none };

class FileSystem;

/// Says which ruleset and plugins to load, and where to look for them.
struct RulesetRequest {
  /// The name of a folder, a modpack or a server script to look for in `data_path` and
  /// `own_folders`; or the path of a folder, whose parent then goes first on the data path.
  std::string ruleset;
  /// Each is a name that is looked up in the same way, or the path of a folder or of a single file.
  std::vector<std::string> plugins;
  std::vector<std::string> data_path;
  /// Where the rulesets and plugins that come with civrules are.
  std::vector<std::string> own_folders;
  /// Overrides the dialect that the files declare, or supplies one if they declare none.
  std::optional<Dialect> dialect;
  /// Whether to add `stock-huts` and `stock-conquest` where the ruleset needs and suits them. It
  /// does not need them if it runs a default.lua.
  bool stock_plugins = false;
  /// Variables to declare although no rule names them.
  std::vector<std::string> variables;
  /// Every game reads all, so a save does not store this.
  ScriptsToRead scripts = ScriptsToRead::all;

  static void fields(auto& self, auto& visit) {
    visit("ruleset", self.ruleset);
    visit("plugins", self.plugins);
    visit("data_path", self.data_path);
    visit("own_folders", self.own_folders);
    visit("dialect", self.dialect);
    visit("stock_plugins", self.stock_plugins);
    visit("variables", self.variables);
  }
};

/// FREECIV_DATA_PATH if it is set, or else the user's and the system's Freeciv folders.
std::vector<std::string> default_data_path();
/// Moves the folders that serve another version of Freeciv to the end, so that a name finds the
/// ruleset of `version` where there is one.
std::vector<std::string> with_version_first(std::vector<std::string> data_path, Dialect version);

/// Loads a ruleset with its plugins. Adds every diagnostic to `report`, and returns null if any of
/// them is an error.
std::shared_ptr<const Ruleset> load_ruleset(const RulesetRequest& request, Report& report);
std::shared_ptr<const Ruleset> load_ruleset(const RulesetRequest& request, FileSystem& files,
                                            Report& report);

/// Whether a warning says that something was not read as its author meant. A user should see these
/// even without running `check`.
bool is_misreading(const Diagnostic& fault);

/// Resolves the type, name and range columns of a requirement row, or returns the error message.
/// Any dialect's spelling is accepted. An empty range means the type's default.
Result<Requirement, std::string> resolve_requirement(const Ruleset& rules, std::string_view type,
                                                     std::string_view name,
                                                     std::string_view range = {});
/// The same for the name column of a Formula requirement, such as "gold >= 2 * size".
Result<FormulaComparison, std::string> resolve_comparison(const Ruleset& rules,
                                                          std::string_view text);

}  // namespace civrules::load
