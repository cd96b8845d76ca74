#include "console/reports/warnings.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/word_reader.hpp"
#include "console/reports/victory_report.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

constexpr int threat_distance = 3;

/// The player's nearest city within threat_distance of the tile, or null.
CityId city_near(const game::View& view, TileId tile) {
  for (const TileId near : view.grid().within(tile, threat_distance)) {
    if (const CityId city = view.city_id_at(near); view.owns(city)) {
      return city;
    }
  }
  return {};
}

std::string and_others(std::size_t count) {
  return count > 1 ? fmt::format(" and {} more", count - 1) : "";
}

std::optional<Warning> enemy_warning(const game::View& view) {
  const std::vector<game::SeenUnit> enemies = threats(view);
  if (enemies.empty()) {
    return {};
  }
  const auto is_city_empty = [&](const game::SeenUnit& enemy) {
    return view.units_at(view.city(city_near(view, enemy.tile)).tile).empty();
  };
  const auto worst = std::ranges::find_if(enemies, is_city_empty);
  const game::SeenUnit& enemy = worst != enemies.end() ? *worst : enemies.front();
  return Warning{
      fmt::format("Enemy near {}{}: {} at {}{}", view.data(city_near(view, enemy.tile)).name,
                  is_city_empty(enemy) ? ", which is empty" : "",
                  title_of(view.rules().unit_types[enemy.type]),
                  command::tile_text(view.grid(), enemy.tile), and_others(enemies.size())),
      "", enemy.tile};
}

std::optional<Warning> disorder_warning(const game::View& view) {
  std::vector<CityId> rioting = view.player().cities;
  std::erase_if(rioting, [&](CityId city) { return !view.figures(city).mood.in_disorder(); });
  if (rioting.empty()) {
    return {};
  }
  const std::string& name = view.data(rioting.front()).name;
  return Warning{"Disorder in " + name + and_others(rioting.size()),
                 fmt::format("try `arrange {}`", name), view.city(rioting.front()).tile};
}

}  // namespace

std::vector<game::SeenUnit> threats(const game::View& view) {
  std::vector<game::SeenUnit> enemies = view.foreign_units();
  std::erase_if(enemies, [&](const game::SeenUnit& unit) {
    return !view.is_enemy(unit.owner) || view.rules().unit_types[unit.type].attack == 0 ||
           !view.rules().class_of(unit.type).flags.contains(UnitClassFlag::can_occupy_city) ||
           !city_near(view, unit.tile);
  });
  return enemies;
}

bool is_running_out_of_gold(const game::View& view) {
  constexpr int turns_of_notice = 3;
  const game::Budget budget = view.budget();
  return view.player().gold < turns_of_notice * (budget.upkeep - budget.income);
}

std::vector<Warning> victory_warnings(const game::View& view) {
  std::vector<Warning> warnings;
  for (const game::VictoryRace& race : view.victory_races()) {
    std::vector<game::VictoryStanding> near = race.standings;
    std::erase_if(near, [&](const game::VictoryStanding& standing) {
      return !standing.is_near || standing.player == view.me();
    });
    if (!near.empty()) {
      const game::VictoryStanding first =
          std::ranges::max(near, {}, &game::VictoryStanding::percent);
      warnings.push_back({fmt::format("The {}{} are near to winning ({})", view.name(first.player),
                                      and_others(near.size()), progress_text(view, race, first)),
                          "see `victory`"});
    }
  }
  return warnings;
}

std::vector<Warning> warnings_for(const game::View& view) {
  if (is_game_over(view)) {
    return {};
  }
  std::vector<Warning> warnings = victory_warnings(view);
  for (const std::optional<Warning>& warning : {enemy_warning(view), disorder_warning(view)}) {
    if (warning) {
      warnings.push_back(*warning);
    }
  }
  if (is_running_out_of_gold(view)) {
    warnings.push_back({"Your gold is running out, and then buildings are sold", "see `rates`"});
  }
  return warnings;
}

}  // namespace civrules::console
