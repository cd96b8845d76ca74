// What players are shown.

#include <cmath>
#include <sstream>

#include "game.hpp"

namespace {

std::string place(Id tile) {
  return std::to_string(tile % Game::width) + "," + std::to_string(tile / Game::width);
}

std::string joined(const civrules::Names& names) {
  std::string text;
  for (const std::string& name : names) {
    text += (text.empty() ? "" : ", ") + name;
  }
  return text.empty() ? "nothing" : text;
}

void write_city(std::ostream& out, const Game& game, Id id) {
  const City& city = game.cities.at(id);
  const civrules::Figures figures = game.world.city_figures(id);
  out << "City " << id << ' ' << city.name << " at " << place(city.tile) << ": size " << city.size
      << (figures.in_disorder != 0 ? ", in disorder" : "") << ", food " << city.food << '/'
      << figures.granary_size << std::showpos << " (" << figures.surplus.food << "), shields "
      << std::noshowpos << city.shields << std::showpos << " (" << figures.surplus.shield << ')'
      << std::noshowpos << '\n';
  if (game.makes_gold(city)) {
    out << "  turns its shields into gold\n";
  } else if (!city.product.empty()) {
    out << "  builds " << city.product << " for "
        << game.world.build_cost(id, city.product_kind, city.product) << " shields, or "
        << game.world.buy_price(id) << " gold now\n";
  } else {
    out << "  can build " << joined(legal_names(game, "unit_type", at_city(id))) << "; "
        << joined(legal_names(game, "building", at_city(id))) << '\n';
  }
}

}  // namespace

/// Each tile is its terrain's letter, then the owner of a city (#) or unit (@) there, or ? for an
/// extra.
std::string map_text(const Game& game) {
  std::vector<std::string> marks;
  for (const Tile& tile : game.tiles) {
    marks.push_back(game.describe("terrain", tile.terrain).at("identifier").text +
                    (tile.extras.empty() ? "  " : "? "));
  }
  for (const auto& [id, unit] : game.units) {
    marks[unit.tile] = "@" + std::to_string(unit.owner) + ' ';
  }
  for (const auto& [id, city] : game.cities) {
    marks[city.tile] = "#" + std::to_string(city.owner) + ' ';
  }
  std::string text;
  for (std::size_t tile = 0; tile < marks.size(); ++tile) {
    text += (tile + 1) % Game::width == 0 ? marks[tile].substr(0, 2) + '\n' : marks[tile];
  }
  return text;
}

std::string status_text(const Game& game, Id id) {
  const Player& player = game.players.at(id);
  std::ostringstream out;
  out << "Turn " << game.turn << ": " << player.government << ", " << player.gold << " gold, "
      << player.bulbs << " bulbs\n";
  if (player.researching.empty()) {
    out << "  can research " << joined(legal_names(game, "tech", at_player(id))) << '\n';
  } else {
    out << "  researches " << player.researching << " for "
        << game.world.tech_cost(id, player.researching) << " bulbs\n";
  }
  for (const auto& [city, facts] : game.cities) {
    if (facts.owner == id) {
      write_city(out, game, city);
    }
  }
  for (const auto& [unit, facts] : game.units) {
    if (facts.owner == id) {
      out << "Unit " << unit << ' ' << facts.type << " at " << place(facts.tile) << ": "
          << facts.hit_points << " hit points, " << facts.moves << " move fragments\n";
    }
  }
  return out.str();
}

std::string choices_text(const Game& game, Id player) {
  std::ostringstream out;
  for (const civrules::Choice& choice : game.world.choices(player)) {
    out << choice.title << ": " << choice.text << '\n';
    int position = 0;
    for (const civrules::Option& option : choice.options) {
      const std::string note =
          option.closed_because.empty() ? option.consequences : "closed: " + option.closed_because;
      out << "  choose " << choice.number << ' ' << ++position << ": " << option.text
          << (note.empty() ? "" : " (" + note + ")") << '\n';
    }
  }
  return out.str();
}

std::string odds_text(const Game& game, Id unit, Id tile) {
  const std::optional<Id> defender = game.world.best_defender(unit, tile);
  if (!defender || game.units.at(*defender).owner == game.units.at(unit).owner) {
    throw Refusal("no enemy there can defend");
  }
  const civrules::Odds odds = game.world.combat_odds(unit, *defender);
  return "Power " + std::to_string(odds.attack_power) + " against " +
         std::to_string(odds.defense_power) + ": " +
         std::to_string(std::lround(100 * odds.win_chance)) + "% to win\n";
}

std::string help_text(const Game& game, const std::string& name) {
  for (const char* kind : {"unit_type", "building", "tech", "terrain", "government"}) {
    if (game.rule_name(kind, name).empty()) {
      continue;
    }
    std::string text;
    for (const auto& [key, entry] : game.describe(kind, name)) {
      const bool is_worth_showing = entry.type == CIVRULES_TEXT
                                        ? !entry.text.empty() && entry.text != "None"
                                        : entry.number != 0;
      text += is_worth_showing ? key + ": " + entry.text + "\n" : "";
    }
    return text;
  }
  throw Refusal("the rules have nothing of that name");
}
