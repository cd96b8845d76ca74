#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/setup.hpp"
#include "store/save_file.hpp"

namespace civrules::match {

/// How to open a game. One of ours brings its own rules, seed and players, and heeds only `access`.
struct Opening {
  /// Where rules are and which plugins to add. If it names no ruleset, the file's own is loaded.
  load::Request request;
  std::uint64_t seed = 0;
  /// For a Freeciv scenario that has no players. With none, it stays a bare map.
  std::vector<game::Seat> seats;
  store::Access access = store::Access::read;
};

struct OpenedGame {
  game::Game game;
  store::RulesSource rules;
  /// Only for one of ours, opened for writing.
  std::optional<store::SaveFile> file;
  store::SeatRecords seats;
  /// The operator's last commands before a crash that are refused now, as a sentence each. A
  /// player's are in its mail.
  std::vector<std::string> refused_edits;
};

/// One of our saved games, or a Freeciv save or scenario, which is never written to. Faults go to
/// the report, as do warnings if the last commands before a crash now turn out otherwise.
std::optional<OpenedGame> open_game(const std::string& path, const Opening& opening,
                                    Report& report);

/// Loads the rules that `source` asks for, and notes in it every file that they came from.
std::shared_ptr<const Ruleset> load_and_record(store::RulesSource& source, Report& report);

/// Gives the game a new file of its own, in the place of any that it has.
[[nodiscard]] std::optional<Failure> save_as(const std::string& path, OpenedGame& opened);

struct Replayed {
  game::Game game;
  std::size_t commands = 0;
};

/// Plays the whole journal of one of our saved games again, and checks each state hash in it.
std::optional<Replayed> replay_game(const std::string& path, Report& report);

}  // namespace civrules::match
