#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ai/computer_player.hpp"
#include "load/load.hpp"

namespace civrules::test {

/// Loads one of our rulesets or of Freeciv's. Null if it does not load.
std::shared_ptr<const Ruleset> ruleset_named(
    const std::string& name, std::vector<std::string> data_path = load::default_data_path());

/// Moves every computer player and ends the turn.
void play_round(game::Game& game, ai::ComputerPlayer& computer);

/// A game to lay out by hand: all of one terrain, with a computer player and a person who never
/// moves. They are at war.
class DuelFixture {
 public:
  /// Hearth, on meadow.
  DuelFixture();
  DuelFixture(std::shared_ptr<const Ruleset> rules, std::string_view land, std::string_view sea);

  game::Game game;
  PlayerId computer{0};
  PlayerId person{1};

  TileId at(int x, int y) const { return game.grid().tile_at({x, y}); }
  CityId city(PlayerId owner, TileId tile, int size = 1);
  UnitId unit(PlayerId owner, std::string_view type, TileId tile);
  void give(game::CommandSubject subject, std::string_view kind, std::string_view name);
  /// Makes these columns sea.
  void flood(int first_x, int last_x);
  /// Lets the computer player know the whole map.
  void reveal_map();
  void run(const game::Command& command, PlayerId actor = {});

  void play(int turns);
  /// False if it is still not so after that many turns.
  bool play_until(int turns, auto&& is_so) {
    for (; turns > 0 && !is_so(); --turns) {
      play(1);
    }
    return is_so();
  }

 private:
  TerrainId sea_;
  ai::ComputerPlayer player_;
};

}  // namespace civrules::test
