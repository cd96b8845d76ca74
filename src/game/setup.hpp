#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/failure.hpp"
#include "base/result.hpp"
#include "game/game.hpp"

// Functions that create and start a game.

namespace civrules::game {

/// The choices for one player of a new game.
struct PlayerSetup {
  /// Empty for the nation's plural, such as "Romans".
  std::string name;
  /// Empty for a random nation.
  NationId nation;
  /// The computer player's level. Unset for a human player.
  std::optional<AiLevel> ai;
  /// Negative for no team.
  int team = -1;
};

/// The choices that new_game() takes.
struct NewGameOptions {
  std::uint64_t seed = 0;
  std::vector<PlayerSetup> players;
  /// The map's size. If both are 0, it comes from `settings` or the ruleset, or else from the
  /// number of players.
  int width = 0;
  int height = 0;
  /// Setting names and values, as Freeciv writes them. They override the ruleset's.
  std::vector<std::pair<std::string, std::string>> settings;
  /// Called once the settings hold, before there is a map or a player. It starts the scripts.
  std::function<void(Game&)> prepare;
};

/// Creates a game on a generated map, at the start of turn 1. Entry i of `options.players` becomes
/// player i. Barbarians, animals and rebels join as extra computer players, which the caller must
/// also move.
Result<Game, Failure> new_game(std::shared_ptr<const Ruleset> rules, const NewGameOptions& options);

/// Creates a game with no map and no players, for a scenario test to edit. Nobody wins unless a
/// rule says so, there are no disasters, and barbarians come only from an outcome.
Result<Game, Failure> empty_game(std::shared_ptr<const Ruleset> rules, std::uint64_t seed);

/// Creates the game's map, filled with one terrain. Call it once, before adding any city or unit.
void make_map(Game& game, const MapGrid& grid, TerrainId terrain);

/// A tile on which a player may start.
struct StartPosition {
  TileId tile;
  /// The nations that may start here. Empty for any nation.
  std::vector<NationId> nations;
};

/// Adds the players to a game that has a map but no players, and starts turn 1. Players who get no
/// position from `given` get a generated one. To add huts and resources to a bare map, see
/// map/generator.hpp.
std::optional<Failure> start_game(Game& game, std::span<const PlayerSetup> setups,
                                  std::span<const StartPosition> given,
                                  bool is_map_generated = false);

/// The type that the player gets for a letter of `startunits`, or nothing.
UnitTypeId start_unit_type(const Game& game, PlayerId player, char letter);

}  // namespace civrules::game
