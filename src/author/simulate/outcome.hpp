#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace civrules::game {
class Game;
}

namespace civrules::author {

/// How one simulated game went.
struct GameOutcome {
  struct Player {
    std::string name;
    int cities = 0;
    int units = 0;
    int techs = 0;
    int gold = 0;
    int score = 0;
    bool alive = true;
    bool won = false;
  };
  /// In the ruleset's order, with those that never happened.
  using Counts = std::vector<std::pair<std::string, std::int64_t>>;

  std::uint64_t seed = 0;
  /// Fewer than were asked for if the game ended first.
  int turns = 0;
  std::uint64_t state_hash = 0;
  /// Without barbarians and animals.
  std::vector<Player> players;
  Counts events;
  Counts fired;
  Counts discoveries;
  /// Event loops that were cut off.
  std::vector<std::string> warnings;
  /// Why the game could not begin or go on. Empty if all went well.
  std::string error;
};

/// All but the seed, the turns, the warnings and the error.
void record_state(const game::Game& game, GameOutcome& outcome);

}  // namespace civrules::author
