#include "console/screen/hints.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/word_reader.hpp"
#include "console/input/screen_direction.hpp"
#include "console/text/attack_odds.hpp"
#include "console/text/labels.hpp"
#include "console/text/string_helpers.hpp"

namespace civrules::console {
namespace {

constexpr int last_tutorial_turn = 15;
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

std::string enemy_warning(const game::View& view) {
  const std::vector<game::SeenUnit> enemies = threats(view);
  if (enemies.empty()) {
    return "";
  }
  const auto is_city_empty = [&](const game::SeenUnit& enemy) {
    return view.units_at(view.city(city_near(view, enemy.tile)).tile).empty();
  };
  const auto worst = std::ranges::find_if(enemies, is_city_empty);
  const game::SeenUnit& enemy = worst != enemies.end() ? *worst : enemies.front();
  return fmt::format("Enemy near {}{}: {} at {}{}.", view.data(city_near(view, enemy.tile)).name,
                     is_city_empty(enemy) ? ", which is empty" : "",
                     title_of(view.rules().unit_types[enemy.type]),
                     command::tile_text(view.grid(), enemy.tile), and_others(enemies.size()));
}

std::string disorder_warning(const game::View& view) {
  std::vector<CityId> rioting = view.player().cities;
  std::erase_if(rioting, [&](CityId city) { return !view.figures(city).mood.in_disorder(); });
  if (rioting.empty()) {
    return "";
  }
  const std::string& name = view.data(rioting.front()).name;
  return fmt::format("Disorder in {0}{1}: try `arrange {0}`.", name, and_others(rioting.size()));
}

std::string gold_warning(const game::View& view) {
  return is_running_out_of_gold(view)
             ? "Your gold is running out, and then buildings are sold: see `rates`."
             : "";
}

std::string attack_hint(const game::View& view, UnitId unit) {
  std::string text;
  for (const ScreenDirection bearing : values_of<ScreenDirection>()) {
    const TileId tile = tile_toward(bearing, view.unit(unit).tile, view.grid());
    const std::string odds = tile ? odds_text(view, unit, tile) : "";
    if (!odds.empty() && !view.check(game::Move{unit, tile})) {
      text +=
          fmt::format("{}`attack {}` wins {}", text.empty() ? "" : "; ", name_of(bearing), odds);
    }
  }
  return text;
}

std::string city_site_hint(const game::View& view, UnitId founder,
                           const PlayerAutomation& automation) {
  const TileId site = automation.best_site(view, founder);
  const bool can_found = view.can_act(founder, Action::found_city);
  if (site == view.unit(founder).tile) {
    return "This is a good place for a city: `found` starts one.";
  }
  if (!site) {
    return can_found ? "`found` starts a city here."
                     : "No place for a city is known nearby: `settle` looks for one.";
  }
  return fmt::format("`settle` goes to {} and founds a city there{}.",
                     command::tile_text(view.grid(), site),
                     can_found ? "; `found` starts one here" : "");
}

/// A tutorial tip. It is dropped once some unit is doing what it teaches.
std::string tutorial_hint(const game::View& view, UnitId unit) {
  const auto nobody_has = [&](game::StandingOrder order) {
    return std::ranges::none_of(view.player().units,
                                [&](UnitId other) { return view.data(other).order == order; });
  };
  const TileId tile = view.unit(unit).tile;
  if (!view.check(game::AutoWork{unit})) {
    return nobody_has(game::StandingOrder::work)
               ? "`auto` sets this unit to improve your land from now on."
               : "";
  }
  const bool is_scout = view.type_of(unit).attack == 0;
  if (!view.check(game::Explore{unit}) && (is_scout || nobody_has(game::StandingOrder::explore))) {
    return "`explore` sends this unit into the unknown. Or walk it: `n`, `se` and so on.";
  }
  const bool is_guarded = std::ranges::any_of(view.units_at(tile), [](const game::SeenUnit& it) {
    return it.activity == Activity::fortifying || it.activity == Activity::fortified;
  });
  return view.city_id_at(tile) && !is_guarded &&
                 !view.check(game::SetActivity{unit, {Activity::fortifying}})
             ? "`fortify` keeps this unit here, to guard the city."
             : "";
}

/// A hint for units such as diplomats and caravans, whose use the bottom line does not show.
std::string action_hint(const game::View& view, UnitId unit) {
  if (view.type_of(unit).attack > 0) {
    return "";
  }
  const BitSet<Action> may_do = view.tables().unit_types[view.unit(unit).type].may_do;
  constexpr std::array city_actions{Action::establish_trade_route, Action::help_wonder,
                                    Action::establish_embassy, Action::establish_embassy_stay};
  return std::ranges::any_of(city_actions, [&](Action action) { return may_do.contains(action); })
             ? "Send it with `goto CITY`; there, `do` lists what it can do."
             : "";
}

std::string hint_for(const game::View& view, UnitId unit, const PlayerAutomation& automation) {
  const bool is_learning = view.date().turn <= last_tutorial_turn;
  if (!unit) {
    return is_learning ? "Enter ends the turn; `onward` ends turns until something needs you." : "";
  }
  if (const std::string text = attack_hint(view, unit); !text.empty()) {
    return as_sentence(text);
  }
  if (is_founder(view, unit)) {
    return city_site_hint(view, unit, automation);
  }
  if (std::string text = action_hint(view, unit); !text.empty()) {
    return text;
  }
  return is_learning ? tutorial_hint(view, unit) : "";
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

void write_warnings(const game::View& view, TextPage& page) {
  for (const std::string& text :
       {enemy_warning(view), disorder_warning(view), gold_warning(view)}) {
    if (!text.empty()) {
      page.add_text(text, style::bad);
    }
  }
}

void write_hints(const game::View& view, UnitId focus, const PlayerAutomation& automation,
                 TextPage& page) {
  if (view.ending() || !view.player().alive) {
    return;
  }
  write_warnings(view, page);
  if (const std::string text = hint_for(view, focus, automation); !text.empty()) {
    page.add_text(text);
  }
}

}  // namespace civrules::console
