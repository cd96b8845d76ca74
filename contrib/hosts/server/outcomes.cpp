// Applies what the rules decide. An outcome that this game cannot apply is called impossible.

#include <algorithm>
#include <iostream>

#include "game.hpp"

namespace {

using civrules::Outcome;

/// Nothing if an outcome is impossible. Otherwise the name of what the game picked, or "".
using Applied = std::optional<std::string>;

void add_within(int& total, std::int64_t amount, std::int64_t least,
                std::int64_t most = 1'000'000) {
  total = static_cast<int>(std::clamp(total + amount, least, most));
}

Applied give_techs(Game& game, const Outcome& outcome) {
  const Id player = *outcome.context.player;
  if (!outcome.name.empty()) {
    if (game.players.at(player).techs.count(outcome.name) != 0) {
      return {};
    }
    learn(game, player, outcome.name);
    return "";
  }
  std::string given;
  for (std::int64_t left = outcome.amount; left > 0; --left) {
    civrules::Names techs = legal_names(game, "tech", at_player(player));
    for (const civrules::Cell& except : outcome.cells) {
      techs.erase(std::remove(techs.begin(), techs.end(), except.name), techs.end());
    }
    if (techs.empty()) {
      break;
    }
    const std::string& tech = techs[outcome.draw % techs.size()];
    given += (given.empty() ? "" : " and ") + tech;
    learn(game, player, tech);
  }
  return given.empty() ? Applied() : given;
}

/// Each row of the table names its type, or has candidates to pick from.
Applied give_units(Game& game, const Outcome& outcome) {
  const civrules::Context& at = outcome.context;
  std::map<std::size_t, civrules::Names> rows;
  for (const civrules::Cell& cell : outcome.cells) {
    if (!at.tile || (cell.column == "id" && cell.name != "new")) {
      return {};
    }
    if (cell.column == "type_by_name" ||
        (cell.column == "candidate" &&
         game.world.legal("unit_type", cell.name, at_player(*at.player)))) {
      rows[cell.row].push_back(cell.name);
    }
  }
  Applied picked;
  for (const auto& [row, types] : rows) {
    picked = types[outcome.draw % types.size()];
    add_unit(game, *at.player, *picked, *at.tile);
  }
  return picked;
}

bool change_player(Game& game, const Outcome& outcome, Id id) {
  Player& player = game.players.at(id);
  if (outcome.kind != "Gold" && outcome.kind != "Bulbs") {
    return false;
  }
  add_within(outcome.kind == "Gold" ? player.gold : player.bulbs, outcome.amount, 0);
  state_player(game, id);
  return true;
}

bool change_city(Game& game, const Outcome& outcome, Id id) {
  City& city = game.cities.at(id);
  const bool has_it = city.buildings.count(outcome.name) != 0;
  if (outcome.kind == "Add_Citizens") {
    add_within(city.size, outcome.amount, 1, 255);
  } else if (outcome.kind == "Add_Food" || outcome.kind == "Add_Shields") {
    add_within(outcome.kind == "Add_Food" ? city.food : city.shields, outcome.amount, 0);
  } else if (outcome.kind == (has_it ? "Remove_Building" : "Give_Building")) {
    set_building(game, id, outcome.name, !has_it);
  } else {
    return false;
  }
  state_city(game, id);
  return true;
}

bool change_unit(Game& game, const Outcome& outcome, Id id) {
  Unit& unit = game.units.at(id);
  if (outcome.kind == "Kill_Unit") {
    remove_unit(game, id);
    return true;
  }
  if (outcome.kind == "Add_Hitpoints") {
    add_within(unit.hit_points, outcome.amount, 1,
               game.number("unit_type", unit.type, "hitpoints"));
  } else if (outcome.kind == "Add_Veteran") {
    add_within(unit.veteran, outcome.amount, 0,
               game.number("unit_type", unit.type, "veteran_names") - 1);
  } else {
    return false;
  }
  state_unit(game, id);
  return true;
}

Applied apply_outcome(Game& game, const Outcome& outcome) {
  const civrules::Context& at = outcome.context;
  if (outcome.kind == "Give_Imm_Tech") {
    return give_techs(game, outcome);
  }
  if (outcome.kind == "Units") {
    return give_units(game, outcome);
  }
  if (outcome.kind == "Add_Extra" || outcome.kind == "Remove_Extra") {
    set_extra(game, *at.tile, outcome.name, outcome.kind == "Add_Extra");
    return "";
  }
  // This game has no fog, so the map is revealed already.
  const bool is_done = outcome.kind == "Message" || outcome.kind == "Reveal_Map" ||
                       (at.player && change_player(game, outcome, *at.player)) ||
                       (at.city && change_city(game, outcome, *at.city)) ||
                       (at.unit && change_unit(game, outcome, *at.unit));
  return is_done ? Applied("") : Applied();
}

/// A loop in the rules is their author's mistake, and the game goes on.
std::optional<Outcome> next_outcome(Game& game) {
  try {
    return game.world.next_outcome();
  } catch (const civrules::Error& error) {
    if (error.status() != CIVRULES_RUNAWAY) {
      throw;
    }
    std::cerr << error.what() << '\n';
    return std::nullopt;
  }
}

}  // namespace

void fire(Game& game, const std::string& event, const civrules::Context& context) {
  game.world.fire(event, context);
  take_outcomes(game);
}

void take_outcomes(Game& game) {
  while (const std::optional<Outcome> outcome = next_outcome(game)) {
    if (!outcome->fault.empty()) {
      std::cerr << outcome->fault << '\n';
    }
    const Applied picked = outcome->state == CIVRULES_TO_APPLY ? apply_outcome(game, *outcome) : "";
    if (!picked) {
      game.world.impossible();
      continue;
    }
    for (const Id reader : outcome->audience) {
      game.tell(reader, game.world.message(*picked));
    }
    if (outcome->kind == "Choice" && outcome->state == CIVRULES_APPLIED) {
      game.tell(*outcome->context.player, "A choice awaits you: see `choices`.");
    }
  }
}

/// The event only joins the queue, since this may be called for an outcome.
void learn(Game& game, Id id, const std::string& tech) {
  Player& player = game.players.at(id);
  player.techs.insert(tech);
  if (player.researching == tech) {
    player.researching.clear();
  }
  state_player(game, id);
  civrules::Context at = at_player(id);
  at.thing = tech;
  game.world.fire("Tech_Researched", at);
}

civrules::Names legal_names(const Game& game, const std::string& kind,
                            const civrules::Context& at) {
  civrules::Names legal;
  for (const std::string& name : game.world.rules().names(kind)) {
    // As a tech, "None" stands for the future techs, which this game lacks.
    if (name != "None" && game.world.legal(kind, name, at)) {
      legal.push_back(name);
    }
  }
  return legal;
}
