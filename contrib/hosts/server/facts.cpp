// Keeps the library's facts in step with the game.

#include <algorithm>

#include "game.hpp"

// clang-format off
const civrules::Names kept_facts{
    "world.turn", "world.year",
    "player.name", "player.government", "player.rate", "player.tech", "player.researching",
    "player.gold", "player.bulbs", "player.age", "player.had_first_city", "player.diplomacy",
    "city.name", "city.owner", "city.tile", "city.size", "city.food", "city.shields",
    "city.building", "city.producing_building", "city.producing_unit", "city.turn_founded",
    "city.radius_sq", "city.specialists", "city.was_happy",
    "unit.type", "unit.owner", "unit.tile", "unit.home", "unit.hit_points", "unit.moves",
    "unit.veteran",
    "tile.terrain", "tile.extra", "tile.worked_by"};
// clang-format on

namespace {

/// Puts the citizens on the best free tiles. Those who find none become specialists.
void arrange_citizens(Game& game, Id id) {
  civrules::World& world = game.world;
  const City& city = game.cities.at(id);
  const std::string specialist = world.rules().names("specialist").front();
  for (const Id tile :
       world.tiles_within(city.tile, static_cast<int>(world.get("city.radius_sq", id)))) {
    if (world.get_link("tile.worked_by", tile, id) != 0) {
      world.set("tile.worked_by", tile, 0);
    }
  }
  world.link("tile.worked_by", city.tile, id);
  world.set("city.specialists", id, specialist, city.size);
  const int radius_sq = world.city_figures(id).radius_sq;
  world.set("city.radius_sq", id, radius_sq);

  std::multimap<int, Id, std::greater<>> free_tiles;
  for (const Id tile : world.tiles_within(city.tile, radius_sq)) {
    if (tile != city.tile && world.legal("worker", "", at_city(id), at_tile(tile))) {
      civrules::Context at = at_city(id);
      at.tile = tile;
      const civrules::Outputs yield = world.tile_output(at);
      free_tiles.emplace(3 * yield.food + 2 * yield.shield + yield.trade, tile);
    }
  }
  int left = city.size;
  for (auto best = free_tiles.begin(); best != free_tiles.end() && left > 0; ++best, --left) {
    world.link("tile.worked_by", best->second, id);
  }
  world.set("city.specialists", id, specialist, left);
}

void drop_unknown(const Game& game, const std::string& kind, std::set<std::string>& names) {
  for (auto name = names.begin(); name != names.end();) {
    name = game.rule_name(kind, *name).empty() ? names.erase(name) : std::next(name);
  }
}

void drop_unknown_names(Game& game) {
  for (Tile& tile : game.tiles) {
    drop_unknown(game, "extra", tile.extras);
  }
  for (auto& [id, player] : game.players) {
    drop_unknown(game, "tech", player.techs);
    player.researching = game.rule_name("tech", player.researching);
    if (game.rule_name("government", player.government).empty()) {
      player.government = game.describe("section", "compatibility").at("default_government").text;
    }
  }
  for (auto& [id, city] : game.cities) {
    drop_unknown(game, "building", city.buildings);
    city.product = game.rule_name(city.product_kind, city.product);
    city.product_kind = city.product.empty() ? "" : city.product_kind;
  }
}

}  // namespace

void state_all(Game& game) {
  civrules::World& world = game.world;
  drop_unknown_names(game);
  state_date(game);
  world.make_map(Game::width, Game::height, 0, game.tiles.front().terrain);
  for (Id tile = 0; tile < game.tiles.size(); ++tile) {
    world.set("tile.terrain", tile, game.tiles[tile].terrain);
    for (const std::string& extra : game.tiles[tile].extras) {
      world.set("tile.extra", tile, extra);
    }
  }
  for (const auto& [id, player] : game.players) {
    world.add_player(id);
    world.set("player.name", id, "Player " + std::to_string(id));
    // This game has no diplomacy.
    for (Id other = 1; other < id; ++other) {
      world.link("player.diplomacy", id, other, "War");
    }
  }
  for (const auto& [id, city] : game.cities) {
    world.add_city(id, city.owner);
    world.link("city.tile", id, city.tile);
    world.link("tile.worked_by", city.tile, id);
    world.set("city.size", id, city.size);
    for (const std::string& building : city.buildings) {
      world.set("city.building", id, building);
    }
  }
  for (const auto& [id, unit] : game.units) {
    world.add_unit(id, unit.owner, unit.type);
    state_unit(game, id);
  }
  adapt_to_rules(game);
}

void adapt_to_rules(Game& game) {
  drop_unknown_names(game);
  for (const auto& [id, player] : game.players) {
    state_player(game, id);
  }
  for (const auto& [id, city] : game.cities) {
    state_city(game, id);
  }
}

void state_date(Game& game) {
  game.world.set("world.turn", 0, game.turn);
  game.world.set("world.year", 0, game.year);
}

void state_player(Game& game, Id id) {
  civrules::World& world = game.world;
  const Player& player = game.players.at(id);
  world.set("player.government", id, player.government);
  world.set("player.gold", id, player.gold);
  world.set("player.bulbs", id, player.bulbs);
  world.set("player.age", id, game.turn - 1);
  world.set("player.had_first_city", id, player.had_city);
  world.set("player.researching", id, player.researching, !player.researching.empty());
  for (const std::string& tech : player.techs) {
    world.set("player.tech", id, tech);
  }
  // Everybody spends as much on science as the rules allow, and then as much on gold.
  const int limit = world.effect("Max_Rates", at_player(id));
  const int most = limit > 0 ? std::clamp(limit, 34, 100) : 100;
  world.set("player.rate", id, "science", most);
  world.set("player.rate", id, "gold", std::min(most, 100 - most));
  world.set("player.rate", id, "luxury", std::max(0, 100 - 2 * most));
}

void state_city(Game& game, Id id) {
  civrules::World& world = game.world;
  const City& city = game.cities.at(id);
  world.link("city.owner", id, city.owner);
  world.link("city.tile", id, city.tile);
  world.set("city.name", id, city.name);
  world.set("city.size", id, city.size);
  world.set("city.food", id, city.food);
  world.set("city.shields", id, city.shields);
  world.set("city.turn_founded", id, city.turn_founded);
  world.set("city.was_happy", id, city.was_happy);
  world.set("city.producing_building", id, city.product, city.product_kind == "building");
  world.set("city.producing_unit", id, city.product, city.product_kind == "unit_type");
  arrange_citizens(game, id);
}

void state_unit(Game& game, Id id) {
  civrules::World& world = game.world;
  const Unit& unit = game.units.at(id);
  world.link("unit.tile", id, unit.tile);
  world.link("unit.home", id, unit.home, "", unit.home != 0);
  world.set("unit.hit_points", id, unit.hit_points);
  world.set("unit.moves", id, unit.moves);
  world.set("unit.veteran", id, unit.veteran);
}

void set_extra(Game& game, Id tile, const std::string& extra, bool is_present) {
  game.world.set("tile.extra", tile, extra, is_present);
  // Read back, since a new resource replaces the old one.
  game.tiles[tile].extras.clear();
  for (const civrules::FactValue& each : game.world.get_all("tile.extra", tile)) {
    game.tiles[tile].extras.insert(each.name);
  }
}

void set_building(Game& game, Id city, const std::string& building, bool is_present) {
  game.world.set("city.building", city, building, is_present);
  std::set<std::string>& buildings = game.cities.at(city).buildings;
  buildings.erase(building);
  if (is_present) {
    buildings.insert(building);
  }
}

Id add_unit(Game& game, Id owner, const std::string& type, Id tile, Id home) {
  const Id id = ++game.last_id;
  game.world.add_unit(id, owner, type);
  game.units[id] = {owner, tile, home, type, game.number("unit_type", type, "hitpoints")};
  state_unit(game, id);
  return id;
}

void remove_unit(Game& game, Id id) {
  game.world.remove_unit(id);
  game.units.erase(id);
}

std::optional<Id> city_at(const Game& game, Id tile) {
  const auto found = std::find_if(game.cities.begin(), game.cities.end(),
                                  [&](const auto& city) { return city.second.tile == tile; });
  return found != game.cities.end() ? std::optional(found->first) : std::nullopt;
}
