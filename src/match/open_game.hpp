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
};

/// One of our saved games, or a Freeciv save or scenario, which is never written to. Faults go to
/// the report, as does a warning if the last commands before a crash could not be replayed.
std::optional<OpenedGame> open_game(const std::string& path, const Opening& opening,
                                    Report& report);

/// Loads the rules that `source` asks for, and notes in it every file that they came from.
std::shared_ptr<const Ruleset> load_and_record(store::RulesSource& source, Report& report);

struct Replayed {
  game::Game game;
  std::size_t commands = 0;
};

/// Plays the whole journal of one of our saved games again, and checks each state hash in it.
std::optional<Replayed> replay_game(const std::string& path, Report& report);

}  // namespace civrules::match
