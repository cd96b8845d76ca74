#include "console/line/hints.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/word_reader.hpp"
#include "console/input/screen_direction.hpp"
#include "console/reports/warnings.hpp"
#include "console/text/attack_odds.hpp"
#include "console/text/labels.hpp"
#include "console/text/string_helpers.hpp"

namespace civrules::console {
namespace {

constexpr int last_tutorial_turn = 15;

std::string attack_hint(const game::View& view, UnitId unit) {
  std::string text;
  for (const ScreenDirection direction : values_of<ScreenDirection>()) {
    const TileId tile = tile_toward(direction, view.unit(unit).tile, view.grid());
    const std::string odds = tile ? odds_text(view, unit, tile) : "";
    if (!odds.empty() && !view.check(game::Move{unit, tile})) {
      text +=
          fmt::format("{}`attack {}` wins {}", text.empty() ? "" : "; ", name_of(direction), odds);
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

void write_warnings(const game::View& view, TextPage& page) {
  for (const Warning& warning : warnings_for(view)) {
    page.add_text(
        fmt::format("{}{}{}.", warning.text, warning.advice.empty() ? "" : ": ", warning.advice),
        style::bad);
  }
}

void write_hints(const game::View& view, UnitId focus, const PlayerAutomation& automation,
                 TextPage& page) {
  if (is_game_over(view)) {
    return;
  }
  write_warnings(view, page);
  if (const std::string text = hint_for(view, focus, automation); !text.empty()) {
    page.add_text(text);
  }
}

}  // namespace civrules::console
