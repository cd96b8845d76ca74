// What players can do. The library says whether an order is legal, and what it costs.

#include <algorithm>

#include "game.hpp"

namespace {

civrules::Verdict require_legal(const Game& game, const std::string& kind, const std::string& name,
                                const civrules::Context& at, const civrules::Context& target = {}) {
  civrules::Verdict verdict = game.world.legal(kind, name, at, target);
  if (!verdict) {
    throw Refusal(verdict.text + " [" + verdict.reason + "]");
  }
  return verdict;
}

/// A context that has the unit, with an enemy as its other player.
civrules::Context against(Id unit, Id enemy) {
  civrules::Context at = at_unit(unit);
  at.other_player = enemy;
  return at;
}

void attack(Game& game, Id attacker, Id tile) {
  const bool is_spent =
      require_legal(game, "action", "Attack", at_unit(attacker), at_tile(tile)).spends_actor;
  const Id defender = game.world.best_defender(attacker, tile).value();
  const civrules::Odds odds = game.world.combat_odds(attacker, defender);
  Unit& striker = game.units.at(attacker);
  Unit& target = game.units.at(defender);
  const auto total_power =
      static_cast<unsigned>(std::max(1, odds.attack_power + odds.defense_power));
  while (striker.hit_points > 0 && target.hit_points > 0) {
    if (static_cast<int>(game.dice() % total_power) < odds.attack_power) {
      target.hit_points -= odds.attacker_firepower;
    } else {
      striker.hit_points -= odds.defender_firepower;
    }
  }
  striker.moves =
      std::max(0, striker.moves - game.number("section", "parameters", "move_fragments"));

  const auto [winner, loser] =
      striker.hit_points > 0 ? std::pair(attacker, defender) : std::pair(defender, attacker);
  const Unit won = game.units.at(winner);
  const Unit lost = game.units.at(loser);
  remove_unit(game, loser);
  state_unit(game, winner);
  game.tell(won.owner, "Your " + won.type + " beats their " + lost.type + ".");
  game.tell(lost.owner, "Your " + lost.type + " falls to their " + won.type + ".");

  civrules::Context loss = at_player(lost.owner);
  loss.other_player = won.owner;
  loss.tile = lost.tile;
  loss.unit_type = lost.type;
  loss.reason = "Killed";
  game.world.fire("Unit_Lost", loss);
  fire(game, "Combat_Won", against(winner, lost.owner));
  if (is_spent && game.units.count(attacker) != 0) {
    remove_unit(game, attacker);
  }
}

void take_city(Game& game, Id unit, Id id) {
  City& city = game.cities.at(id);
  const Id loser = std::exchange(city.owner, game.units.at(unit).owner);
  for (auto& [each, supported] : game.units) {
    supported.home = supported.home == id ? 0 : supported.home;
    state_unit(game, each);
  }
  state_city(game, id);
  game.tell(city.owner, "You take " + city.name + ".");
  game.tell(loser, "You lose " + city.name + ".");

  civrules::Context at = against(unit, loser);
  at.city = id;
  at.reason = "Conquest";
  game.world.fire("City_Taken", at);
  at.unit.reset();
  at.player = loser;
  at.other_player = city.owner;
  fire(game, "City_Lost", at);
}

void enter_hut(Game& game, Id unit, Id tile) {
  for (const std::string& extra : game.tiles[tile].extras) {
    if (game.describe("extra", extra).at("causes").has("Hut")) {
      civrules::Context at = at_unit(unit);
      at.thing = extra;
      set_extra(game, tile, at.thing, false);
      return fire(game, "Hut", at);
    }
  }
}

bool has_enemy(const Game& game, Id player, Id tile) {
  return std::any_of(game.units.begin(), game.units.end(), [&](const auto& unit) {
    return unit.second.tile == tile && unit.second.owner != player;
  });
}

}  // namespace

void move(Game& game, Id id, Id to) {
  Unit& unit = game.units.at(id);
  if (has_enemy(game, unit.owner, to)) {
    return attack(game, id, to);
  }
  const std::optional<Id> city = city_at(game, to);
  const bool conquers = city && game.cities.at(*city).owner != unit.owner;
  require_legal(game, conquers ? "action" : "step", conquers ? "Conquer City" : "", at_unit(id),
                at_tile(to));
  unit.moves = std::max(0, unit.moves - game.world.step_cost(id, unit.tile, to));
  unit.tile = to;
  state_unit(game, id);
  game.world.fire("Unit_Moved", at_unit(id));
  if (conquers) {
    take_city(game, id, *city);
  } else {
    enter_hut(game, id, to);
  }
  take_outcomes(game);
}

void found_city(Game& game, Id unit, const std::string& name) {
  const bool is_spent = require_legal(game, "action", "Found City", at_unit(unit)).spends_actor;
  const Unit founder = game.units.at(unit);
  if (is_spent) {
    remove_unit(game, unit);
  }
  const Id id = ++game.last_id;
  game.cities[id] = {founder.owner,
                     founder.tile,
                     name,
                     game.number("unit_type", founder.type, "city_size"),
                     0,
                     0,
                     game.turn,
                     false,
                     {},
                     "",
                     ""};
  game.world.add_city(id, founder.owner);
  state_city(game, id);
  if (!std::exchange(game.players.at(founder.owner).had_city, true)) {
    const civrules::Description options = game.describe("section", "options");
    for (const std::string& building : options.at("global_init_buildings").items) {
      set_building(game, id, building, true);
    }
    state_player(game, founder.owner);
  }
  // The new city may have taken a tile that a neighbour worked.
  for (const auto& [each, city] : game.cities) {
    state_city(game, each);
  }
  game.world.inherit_discoveries(id);
  game.tell(founder.owner, name + " is city " + std::to_string(id) + ".");
  fire(game, "City_Built", at_city(id));
}

void build(Game& game, Id id, const std::string& name) {
  const std::string kind = game.rule_name("building", name).empty() ? "unit_type" : "building";
  require_legal(game, kind, name, at_city(id));
  City& city = game.cities.at(id);
  city.product_kind = kind;
  city.product = game.rule_name(kind, name);
  state_city(game, id);
}

void buy(Game& game, Id id) {
  City& city = game.cities.at(id);
  if (city.product.empty()) {
    throw Refusal("it is building nothing");
  }
  const int price = game.world.buy_price(id);
  Player& buyer = game.players.at(city.owner);
  if (price > buyer.gold) {
    throw Refusal("it costs " + std::to_string(price) + " gold");
  }
  buyer.gold -= price;
  city.shields = std::max(city.shields, game.world.build_cost(id, city.product_kind, city.product));
  state_player(game, city.owner);
  state_city(game, id);
}

void research(Game& game, Id player, const std::string& tech) {
  require_legal(game, "tech", tech, at_player(player));
  game.players.at(player).researching = game.rule_name("tech", tech);
  state_player(game, player);
}

void adopt(Game& game, Id player, const std::string& government) {
  require_legal(game, "government", government, at_player(player));
  game.players.at(player).government = game.rule_name("government", government);
  state_player(game, player);
  civrules::Context at = at_player(player);
  at.thing = government;
  fire(game, "Government_Changed", at);
}
