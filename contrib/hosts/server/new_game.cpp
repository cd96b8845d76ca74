// Makes a map and its players out of what the ruleset defines.

#include "game.hpp"

namespace {

/// The things of a kind whose list `key` has the item.
civrules::Names names_with(const Game& game, const std::string& kind, const std::string& key,
                           const std::string& item) {
  civrules::Names found;
  for (const std::string& name : game.world.rules().names(kind)) {
    if (game.describe(kind, name).at(key).has(item)) {
      found.push_back(name);
    }
  }
  return found;
}

/// The more food a terrain has, the commoner it is.
void make_tiles(Game& game) {
  civrules::Names land;
  for (const std::string& name : game.world.rules().names("terrain")) {
    const civrules::Description terrain = game.describe("terrain", name);
    if (terrain.at("class").text == "Land" && !terrain.at("flags").has("NotGenerated")) {
      land.insert(land.end(), 1 + terrain.at("food").number * terrain.at("food").number * 3, name);
    }
  }
  const civrules::Names huts = names_with(game, "extra", "causes", "Hut");
  const auto huts_per_thousand = static_cast<unsigned>(game.number("setting", "huts", "value"));
  game.tiles.resize(std::size_t{Game::width} * Game::height);
  for (Tile& tile : game.tiles) {
    tile.terrain = land.at(game.dice() % land.size());
    if (!huts.empty() && game.dice() % 1000 < huts_per_thousand) {
      tile.extras.insert(huts.front());
    }
  }
}

void add_start_units(Game& game, Id player, Id tile) {
  const std::map<char, std::string> roles{{'c', "CitiesStartUnit"},
                                          {'w', "WorkerStartUnit"},
                                          {'x', "ExplorerStartUnit"},
                                          {'d', "DefendOkStartUnit"},
                                          {'a', "AttackFastStartUnit"}};
  // Each player also gets a defender.
  for (const char letter : game.describe("section", "settings").at("startunits").text + 'd') {
    const auto role = roles.find(letter);
    const civrules::Names types = role != roles.end()
                                      ? names_with(game, "unit_type", "roles", role->second)
                                      : civrules::Names();
    if (!types.empty()) {
      add_unit(game, player, types.front(), tile);
    }
  }
}

}  // namespace

void start_game(Game& game, int player_count) {
  make_tiles(game);
  game.year = game.number("section", "calendar", "start_year");
  const civrules::Names techs = game.describe("section", "options").at("global_init_techs").items;
  for (int id = 1; id <= player_count; ++id) {
    Player& player = game.players[id];
    player.gold = game.number("setting", "gold", "value");
    player.techs.insert(techs.begin(), techs.end());
  }
  // This also gives the players the default government.
  state_all(game);
  for (const auto& [id, player] : game.players) {
    const Id column = Game::width * id / (player_count + 1);
    add_start_units(game, id, Game::height / 2 * Id{Game::width} + column);
  }
  for (const auto& [id, player] : game.players) {
    fire(game, "Game_Start", at_player(id));
  }
  begin_turn(game);
}
