#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "load/files/file_system.hpp"
#include "load/load.hpp"
#include "rules/wording.hpp"

namespace civrules::testing {

/// The smallest ruleset that Freeciv's format allows, held in memory as "tiny" in the folder
/// "data". What a test adds goes into a file of its own, so that its lines count from 1.
class TinyRuleset {
 public:
  explicit TinyRuleset(std::string_view options = "+Freeciv-3.0-ruleset");

  /// Adds to one of the ruleset's files, through an include of "data/PART".
  TinyRuleset& with(const std::string& part, const std::string& text);
  TinyRuleset& with_file(const std::string& path, const std::string& text);
  /// Adds a file, and asks for it as a plugin.
  TinyRuleset& with_plugin(const std::string& text, const std::string& path = "data/p.ruleset");
  /// Adds the discovery "d", with these further keys, as the plugin "data/d.json".
  TinyRuleset& with_discovery(const std::string& keys);

  /// Makes the files look like those in a game saved by release 0.1.0.
  TinyRuleset& as_first_edition();

  /// Loads, and gives the faults as `faults_of` does, without the "data/".
  std::string faults();
  /// Loads, and fails the test on an error.
  const Ruleset& rules();
  /// The condition of the last effect that a file writes, in words.
  std::string last_condition();

  load::RecordedFiles disk;
  load::RulesetRequest request{.ruleset = "tiny", .data_path = {"data"}};
  Report report;

 private:
  std::shared_ptr<const Ruleset> rules_;
};

/// The names of the plugins, each followed by a space, and marked with `*` if it was not asked for.
std::string plugin_names(const Ruleset& rules);

/// The event effect `[effect_NAME]`. `more` is further keys, which start on line 4.
std::string on_event(std::string_view name, std::string_view event, std::string_view type,
                     std::string_view value, std::string_view more = {});

/// An effect whose rows start on line 4.
std::string effect_with(
    const std::string& rows,
    const std::string& columns = R"("type", "name", "range", "present", "survives")");

}  // namespace civrules::testing
