#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/failure.hpp"
#include "base/result.hpp"
#include "game/game.hpp"
#include "game/messages/refusal.hpp"

// The ways in which a game begins.

namespace civrules::game {

struct PlayerSetup {
  /// Empty for the nation's plural, such as "Romans".
  std::string name;
  /// Nothing for one at random.
  NationId nation;
  /// Nothing for a person.
  std::optional<AiLevel> ai;
  /// Negative for none.
  int team = -1;
};

struct NewGameOptions {
  std::uint64_t seed = 0;
  std::vector<PlayerSetup> players;
  /// Both 0 for a map that suits the number of players, unless `settings` or the ruleset give a
  /// size.
  int width = 0;
  int height = 0;
  /// Names and values as Freeciv writes them, over the ruleset's own.
  std::vector<std::pair<std::string, std::string>> settings;
};

/// Why no game can be played by these rules: they are older than 3.0, or lack something.
std::optional<Failure> unfit_for_play(const Ruleset& rules);

/// A game on a generated map, at the start of turn 1. Seat i is player i. Barbarians, animals and
/// rebels join as further computer players, which whoever runs the game must move too.
Result<Game, Failure> new_game(std::shared_ptr<const Ruleset> rules, const NewGameOptions& options);

/// A game for a scenario test to edit: no map and no players. Nobody wins unless a rule says so,
/// there are no disasters, and barbarians come only from an outcome.
Result<Game, Failure> empty_game(std::shared_ptr<const Ruleset> rules, std::uint64_t seed);

std::optional<Refusal> check_map_size(int width, int height, int shortest_side);
/// For a player, a city or a unit.
std::optional<Refusal> check_name(std::string_view name);
/// Applies one of `NewGameOptions::settings`.
std::optional<Refusal> apply_setting(Settings& settings, std::string_view name,
                                     std::string_view value);

/// Gives a game its map, all of one terrain. Once, before any city or unit.
void make_map(Game& game, const Grid& grid, TerrainId terrain);

struct StartPosition {
  TileId tile;
  /// Who may start here. Empty for anyone.
  std::vector<NationId> nations;
};

/// Seats the players on the map of a game that has none yet, and starts turn 1. Positions are found
/// for those whom `given` does not serve. For a bare map's missing huts and resources, see
/// map/generator.hpp.
std::optional<Failure> start_game(Game& game, std::span<const PlayerSetup> setups,
                                  std::span<const StartPosition> given);

}  // namespace civrules::game
