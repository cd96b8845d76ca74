#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/setup.hpp"
#include "store/save_file.hpp"

namespace civrules::match {

/// How to open a game. A civrules save has its own rules, seed and players, so only `access`
/// applies to it.
struct OpenGameOptions {
  /// Where the rules are and which plugins to add. If it names no ruleset, the one that the file
  /// names is loaded.
  load::RulesetRequest request;
  std::uint64_t seed = 0;
  /// The players to start on a Freeciv scenario that has none. If empty, the game is just the map.
  std::vector<game::PlayerSetup> seats;
  store::SaveFileAccess access = store::SaveFileAccess::read;
  /// Follows the scripts of a Freeciv save from their start. It may be null.
  game::ScriptObserver* script_observer = nullptr;
  /// If false, a Freeciv save is left as its server has it just after loading.
  bool resumes_play = true;
};

/// A game with all that a Match needs to run and save it.
struct OpenedGame {
  game::Game game;
  store::RulesSource rules;
  /// Set only for a civrules save that is open for writing.
  std::optional<store::SaveFile> file;
  store::SavedSeatStates seats;
  /// A sentence for each of the operator's commands that was refused when replayed after a crash.
  /// Those about a player's commands are sent to that player as news.
  std::vector<std::string> refused_edits;
};

/// Opens a civrules save, or a Freeciv save or scenario, which is never written to. Faults go to
/// the report, as do warnings if the last commands before a crash turn out differently when
/// replayed.
std::optional<OpenedGame> open_game(const std::string& path, const OpenGameOptions& open_options,
                                    Report& report);

/// Loads the rules that `source` asks for, and records in `source` every file that was read.
std::shared_ptr<const Ruleset> load_and_record(store::RulesSource& source, Report& report);

/// Saves the game in a new file, which replaces `opened.file`. An existing file is never
/// overwritten.
[[nodiscard]] std::optional<Failure> save_as(const std::string& path, OpenedGame& opened);

/// A game rebuilt from a save's journal, with the number of commands that were replayed.
struct ReplayedGame {
  game::Game game;
  std::size_t commands = 0;
};

/// Replays the whole journal of a civrules save, and checks each hash in it.
std::optional<ReplayedGame> replay_game(const std::string& path, Report& report);

}  // namespace civrules::match
