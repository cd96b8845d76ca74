#include "console/guidance.hpp"

#include <algorithm>

#include "command/reader.hpp"
#include "console/compass.hpp"
#include "console/labels.hpp"
#include "console/prose.hpp"
#include "console/sentences.hpp"

namespace civrules::console {
namespace {

constexpr int last_turn_of_lessons = 15;
constexpr int alarm_distance = 3;

/// The player's nearest city within the distance of alarm, or nothing.
CityId city_near(const game::View& view, TileId tile) {
  for (const TileId near : view.grid().within(tile, alarm_distance)) {
    if (const CityId city = view.city_id_at(near); view.owns(city)) {
      return city;
    }
  }
  return {};
}

std::string and_others(std::size_t count) {
  return count > 1 ? fmt::format(" and {} more", count - 1) : "";
}

std::string alarm(const game::View& view) {
  const std::vector<game::SeenUnit> foes = threats(view);
  if (foes.empty()) {
    return "";
  }
  const auto is_open = [&](const game::SeenUnit& foe) {
    return view.units_at(view.city(city_near(view, foe.tile)).tile).empty();
  };
  const auto worst = std::ranges::find_if(foes, is_open);
  const game::SeenUnit& foe = worst != foes.end() ? *worst : foes.front();
  return fmt::format("Enemy near {}{}: {} at {}{}.", view.data(city_near(view, foe.tile)).name,
                     is_open(foe) ? ", which is empty" : "",
                     title_of(view.rules().unit_types[foe.type]),
                     command::tile_text(view.grid(), foe.tile), and_others(foes.size()));
}

std::string unrest(const game::View& view) {
  std::vector<CityId> rioting = view.player().cities;
  std::erase_if(rioting, [&](CityId city) { return !view.figures(city).mood.in_disorder(); });
  if (rioting.empty()) {
    return "";
  }
  const std::string& name = view.data(rioting.front()).name;
  return fmt::format("Disorder in {0}{1}: try `arrange {0}`.", name, and_others(rioting.size()));
}

std::string deficit(const game::View& view) {
  return is_going_broke(view)
             ? "Your gold is running out, and then buildings are sold: see `rates`."
             : "";
}

std::string attacks(const game::View& view, UnitId unit) {
  std::string text;
  for (const Bearing bearing : values_of<Bearing>()) {
    const TileId tile = tile_toward(bearing, view.unit(unit).tile, view.grid());
    const std::string odds = tile ? odds_text(view, unit, tile) : "";
    if (!odds.empty() && !view.check(game::Move{unit, tile})) {
      text +=
          fmt::format("{}`attack {}` wins {}", text.empty() ? "" : "; ", name_of(bearing), odds);
    }
  }
  return text;
}

std::string choice_of_sites(const game::View& view, UnitId founder, const Steward& steward) {
  const TileId site = steward.best_site(view, founder);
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

/// A lesson is over once some unit is doing what it teaches.
std::string lesson_for(const game::View& view, UnitId unit) {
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

/// For such as diplomats and caravans, whose use no order of the last line shows.
std::string errand_for(const game::View& view, UnitId unit) {
  if (view.type_of(unit).attack > 0) {
    return "";
  }
  const BitSet<Action> may_do = view.tables().unit_types[view.unit(unit).type].may_do;
  constexpr std::array errands{Action::establish_trade_route, Action::help_wonder,
                               Action::establish_embassy, Action::establish_embassy_stay};
  return std::ranges::any_of(errands, [&](Action action) { return may_do.contains(action); })
             ? "Send it with `goto CITY`; there, `do` lists what it can do."
             : "";
}

std::string counsel(const game::View& view, UnitId unit, const Steward& steward) {
  const bool is_learning = view.date().turn <= last_turn_of_lessons;
  if (!unit) {
    return is_learning ? "Enter ends the turn; `onward` ends turns until something needs you." : "";
  }
  if (const std::string text = attacks(view, unit); !text.empty()) {
    return sentence(text);
  }
  if (is_founder(view, unit)) {
    return choice_of_sites(view, unit, steward);
  }
  if (std::string text = errand_for(view, unit); !text.empty()) {
    return text;
  }
  return is_learning ? lesson_for(view, unit) : "";
}

/// Nobody sees into a foreign city, so the best defender that the player knows how to build stands
/// in for its garrison.
std::optional<Combatant> likely_garrison(const game::View& view, const KnownCity& city) {
  std::optional<Combatant> best;
  const auto& types = view.rules().unit_types;
  for (const UnitTypeId id : types.ids()) {
    const UnitType& type = types[id];
    if (view.can_build(id) && !type.flags.contains(UnitFlag::non_mil) &&
        view.rules().class_of(id).flags.contains(UnitClassFlag::can_occupy_city) &&
        (!best || type.defense * type.hit_points > types[best->type].defense * best->hit_points)) {
      best = {city.owner, id, city.tile, 0, type.hit_points, 0, true};
    }
  }
  return best;
}

}  // namespace

std::vector<game::SeenUnit> threats(const game::View& view) {
  std::vector<game::SeenUnit> foes = view.foreign_units();
  std::erase_if(foes, [&](const game::SeenUnit& unit) {
    return !view.is_enemy(unit.owner) || view.rules().unit_types[unit.type].attack == 0 ||
           !view.rules().class_of(unit.type).flags.contains(UnitClassFlag::can_occupy_city) ||
           !city_near(view, unit.tile);
  });
  return foes;
}

bool is_going_broke(const game::View& view) {
  constexpr int turns_of_notice = 3;
  const game::Budget budget = view.budget();
  return view.data().gold < turns_of_notice * (budget.upkeep - budget.income);
}

std::string odds_text(const game::View& view, UnitId unit, TileId tile) {
  if (view.type_of(unit).attack == 0) {
    return "";
  }
  const auto title = [&](UnitTypeId type) { return title_of(view.rules().unit_types[type]); };
  const std::vector<game::SeenUnit> seen = view.units_at(tile);
  if (!seen.empty()) {
    const auto odds = view.is_ally(seen.front().owner) ? std::nullopt : view.odds(unit, tile);
    return odds ? fmt::format("{:.0f}% against {}", 100 * odds->win_chance,
                              seen.size() == 1 ? title(seen.front().type)
                                               : counted(std::ssize(seen), "unit"))
                : "";
  }
  const auto city = view.city_at(tile);
  if (!city || !city->occupied || view.is_ally(city->owner)) {
    return "";
  }
  const auto garrison = likely_garrison(view, *city);
  return garrison ? fmt::format("{:.0f}% if {} holds {}",
                                100 * view.odds(view.combatant(unit), *garrison).win_chance,
                                city->name, title(garrison->type))
                  : "at unknown odds against " + city->name;
}

void write_warnings(const game::View& view, Page& page) {
  for (const std::string& text : {alarm(view), unrest(view), deficit(view)}) {
    if (!text.empty()) {
      page.add_text(text, look::bad);
    }
  }
}

void write_guidance(const game::View& view, UnitId focus, const Steward& steward, Page& page) {
  if (view.ending() || !view.player().alive) {
    return;
  }
  write_warnings(view, page);
  if (const std::string text = counsel(view, focus, steward); !text.empty()) {
    page.add_text(text);
  }
}

}  // namespace civrules::console
