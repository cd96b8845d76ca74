#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/report.hpp"
#include "game/setup.hpp"
#include "syntax/section_file.hpp"

namespace civrules::import {

/// A game converted from a Freeciv save, with the start positions that the file lists.
struct ImportedGame {
  /// Cities, units and players have the save's numbers as their ids. A game without players has not
  /// begun: it is a map for game::start_game(), or just settings.
  game::Game game;
  std::vector<game::StartPosition> start_positions;
};

/// A saved game or scenario of Freeciv 3.0. The file is only ever read.
class FreecivSave {
 public:
  /// Refuses a file that is not a save, is of another version, or is cut off. The text goes into
  /// the report's sources, which must outlive the result.
  static std::optional<FreecivSave> open(const std::string& path, Report& report);

  /// The ruleset that it was saved with.
  std::string ruleset() const;
  /// Builds the game. `seed` seeds its random streams; Freeciv's own random state is not kept.
  std::optional<ImportedGame> import(std::shared_ptr<const Ruleset> rules, std::uint64_t seed,
                                     Report& report) const;

 private:
  FreecivSave(syntax::SectionFile file, Span start) : file_(std::move(file)), start_(start) {}

  syntax::SectionFile file_;
  Span start_;
};

}  // namespace civrules::import
