// The end of one turn, and the start of the next.

#include <algorithm>

#include "game.hpp"

namespace {

void store_food(Game& game, Id id, const civrules::Figures& figures) {
  City& city = game.cities.at(id);
  city.food = std::min(city.food + figures.surplus.food, figures.granary_size);
  if (city.food == figures.granary_size && figures.may_grow != 0) {
    ++city.size;
    city.food = city.food * game.world.effect("Growth_Food", at_city(id)) / 100;
    game.tell(city.owner, city.name + " grows to size " + std::to_string(city.size) + ".");
    state_city(game, id);
    fire(game, "City_Grew", at_city(id));
  } else if (city.food < 0) {
    city.food = 0;
    city.size = std::max(1, city.size - 1);
    game.tell(city.owner, city.name + " starves.");
  }
}

void complete_product(Game& game, Id id) {
  City& city = game.cities.at(id);
  if (city.product.empty() || !game.world.legal(city.product_kind, city.product, at_city(id))) {
    return;
  }
  const bool is_unit = city.product_kind == "unit_type";
  const int citizens = is_unit ? game.number("unit_type", city.product, "pop_cost") : 0;
  const int cost = game.world.build_cost(id, city.product_kind, city.product);
  if (city.shields < cost || city.size <= citizens) {
    return;
  }
  city.shields -= cost;
  city.size -= citizens;
  game.tell(city.owner, city.name + " completes " + city.product + ".");
  civrules::Context at = at_city(id);
  if (is_unit) {
    at.unit = add_unit(game, city.owner, city.product, city.tile, id);
  } else {
    set_building(game, id, city.product, true);
    at.thing = std::exchange(city.product, "");
    city.product_kind.clear();
  }
  state_city(game, id);
  fire(game, is_unit ? "Unit_Built" : "Building_Built", at);
}

void update_city(Game& game, Id id) {
  const civrules::Figures figures = game.world.city_figures(id);
  City& city = game.cities.at(id);
  Player& owner = game.players.at(city.owner);
  owner.gold += figures.production.gold - figures.gold_upkeep;
  owner.bulbs += figures.surplus.science;
  city.shields = std::max(0, city.shields + figures.surplus.shield);
  if (game.makes_gold(city)) {
    owner.gold += std::exchange(city.shields, 0);
  }
  city.was_happy = figures.is_happy != 0;
  state_player(game, city.owner);
  store_food(game, id, figures);
  complete_product(game, id);
  state_city(game, id);
}

void update_player(Game& game, Id id) {
  Player& player = game.players.at(id);
  const civrules::Outputs upkeep = game.world.upkeep(at_player(id));
  player.gold = std::max(0, player.gold - upkeep.gold);
  player.bulbs = std::max(0, player.bulbs - upkeep.science);
  if (const std::string tech = player.researching;
      !tech.empty() && player.bulbs >= game.world.tech_cost(id, tech)) {
    player.bulbs -= game.world.tech_cost(id, tech);
    game.tell(id, "You learn " + tech + ".");
    learn(game, id, tech);
  }
  state_player(game, id);
  take_outcomes(game);
}

}  // namespace

void begin_turn(Game& game) {
  for (auto& [id, unit] : game.units) {
    const int full = game.number("unit_type", unit.type, "hitpoints");
    unit.hit_points =
        std::min(full, unit.hit_points + full * game.world.effect("HP_Regen", at_unit(id)) / 100);
    state_unit(game, id);
    unit.moves = game.world.move_rate(id);
    state_unit(game, id);
    game.world.fire("Unit_Turn", at_unit(id));
  }
  take_outcomes(game);
  for (const auto& [player, facts] : game.players) {
    game.tell(player, "Turn " + std::to_string(game.turn) + " begins.");
    fire(game, "Turn_Start", at_player(player));
  }
}

void end_turn(Game& game) {
  for (const auto& [player, facts] : game.players) {
    for (const civrules::Choice& choice : game.world.choices(player)) {
      game.world.choose(choice.number);
      take_outcomes(game);
    }
  }
  for (const auto& [city, facts] : game.cities) {
    update_city(game, city);
  }
  for (const auto& [player, facts] : game.players) {
    update_player(game, player);
  }
  game.world.expire_variables();
  take_outcomes(game);
  for (const auto& [city, facts] : game.cities) {
    fire(game, "City_Turn", at_city(city));
  }
  const int years = game.world.effect("Turn_Years");
  const int days = game.number("section", "discovery_settings", "days_per_turn");
  game.world.advance_discoveries(days > 0 ? days : std::max(1, years) * 365);
  take_outcomes(game);

  ++game.turn;
  game.year += years;
  state_date(game);
  begin_turn(game);
}
