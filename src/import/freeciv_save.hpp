#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/report.hpp"
#include "game/setup.hpp"
#include "import/saved_script.hpp"
#include "syntax/section_file.hpp"

namespace civrules::import {

/// A game converted from a Freeciv save, with the start positions that the file lists.
struct ImportedGame {
  /// Cities, units and players have the save's numbers as their ids. A game without players has not
  /// begun: it is a map for game::start_game(), or just settings.
  game::Game game;
  std::vector<game::StartPosition> start_positions;
  /// It has yet to be run.
  SavedScript script;
};

/// A saved game or scenario of Freeciv 3.0, 3.1 or 3.2. The file is only ever read.
class FreecivSave {
 public:
  /// Refuses a file that is not a save, is of another version, or is cut off. The text goes into
  /// the report's sources, which must outlive the result.
  static std::optional<FreecivSave> open(const std::string& path, Report& report);

  /// The ruleset that it was saved with.
  std::string ruleset() const { return header_string("rulesetdir"); }
  /// A ruleset to try if that one does not load. Empty if the save names none.
  std::string other_ruleset() const { return header_string("ruleset_alt_dir"); }
  /// The version of Freeciv that wrote it.
  Dialect version() const { return version_; }
  /// Builds the game. `seed` seeds its random streams; Freeciv's own random state is not kept.
  /// What else is dropped or changed is reported as warnings.
  std::optional<ImportedGame> import(std::shared_ptr<const Ruleset> rules, std::uint64_t seed,
                                     Report& report) const;

 private:
  FreecivSave(syntax::SectionFile file, Span start, Dialect version)
      : file_(std::move(file)), start_(start), version_(version) {}

  std::string header_string(std::string_view key) const;

  syntax::SectionFile file_;
  Span start_;
  Dialect version_;
};

}  // namespace civrules::import
