#include "console/reports/unit_reports.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "command/subject_name_resolver.hpp"
#include "console/text/attack_odds.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

using command::tile_text;

void add_seen_unit(const game::View& view, const game::SeenUnit& unit, TextPage& page) {
  const UnitType& type = view.rules().unit_types[unit.type];
  const std::string state =
      view.owns(unit.id) ? unit_activity_text(view, unit.id) : view.name(unit.owner);
  page.add_text(fmt::format("{} {} ({}): attack {}, defence {}, hp {}/{}", title_of(type),
                            command::unit_label(unit.id), state, type.attack, type.defense,
                            unit.hit_points, type.hit_points));
}

/// Empty for an action that is free.
std::string price_text(const game::View& view, const game::Act& act) {
  const std::optional<Action> action = view.rules().actions[act.action].acts_as;
  if (!action) {
    return "";
  }
  const std::optional<int> price = view.price(act.unit, *action, act.target);
  return price ? std::to_string(*price) : "";
}

}  // namespace

void list_units(const game::View& view, TextPage& page) {
  std::vector<UnitId> units = view.player().units;
  if (units.empty()) {
    page.add_text("You have no units.");
    return;
  }
  std::ranges::sort(units);
  TextTable table({"Unit", "At", ">Moves", ">Hp", "Rank", "Home", "Doing"});
  for (const UnitId id : units) {
    const Unit& unit = view.unit(id);
    table.add({unit_title(view, id), tile_text(view.grid(), unit.tile),
               moves_text(view.rules(), unit.moves), std::to_string(unit.hit_points),
               rank_text(view, id), view.owns(unit.home) ? view.data(unit.home).name : "",
               StyledLine(unit_activity_text(view, id),
                          view.needs_orders(id) ? style::notice : style::plain)});
  }
  table.write_to(page);
  page.add_text(fmt::format("`{}` puts that unit in focus.", command::unit_label(units.front())),
                style::faint);
}

void report_tile(const game::View& view, TileId tile, UnitId focus, TextPage& page) {
  const std::string place = tile_text(view.grid(), tile);
  if (!view.knows(tile)) {
    page.add_text(fmt::format("You know nothing of {}.", place));
    return;
  }
  const PlayerId owner = view.owner(tile);
  const OutputAmounts yield = view.output(tile);
  page.add_text(fmt::format("{}: {}; {} food, {}, {} trade{}{}", place, ground_text(view, tile),
                            yield[OutputType::food], counted(yield[OutputType::shield], "shield"),
                            yield[OutputType::trade], owner ? "; land of " + view.name(owner) : "",
                            view.sees(tile) ? "" : "; out of sight"));
  if (const std::string_view label = view.label(tile); !label.empty()) {
    page.add_text(fmt::format("This place is called {}.", label));
  }
  if (const auto city = view.city_at(tile)) {
    page.add_text(fmt::format("{} ({}): size {}, {}", city->name, view.name(city->owner),
                              city->size, city->occupied ? "with units inside" : "empty"));
  }
  for (const game::SeenUnit& unit : view.units_at(tile)) {
    add_seen_unit(view, unit, page);
  }
  if (!focus) {
    return;
  }
  if (const std::string odds = odds_text(view, focus, tile); !odds.empty()) {
    page.add_text(fmt::format("An attack by {} wins {}.", unit_title(view, focus), odds),
                  style::notice);
  } else if (const auto path = view.find_path(view.path_request(focus), tile);
             path && !path->steps.empty()) {
    page.add_text(
        fmt::format("{} would get there {}.", unit_title(view, focus), arrival_text(path->turns)));
  }
}

void list_actions(const game::View& view, UnitId unit, TextPage& page) {
  TextTable table({"   Action", ">Gold"});
  bool has_secret_price = false;
  for (const TileId tile : view.grid().within(view.unit(unit).tile, 1)) {
    for (const game::Act& act : view.actions_at(unit, tile)) {
      const ActionType& action = view.rules().actions[act.action];
      std::string line = action.name;
      line += tile == view.unit(unit).tile ? "" : " " + tile_text(view.grid(), tile);
      line += act.target.unit ? " unit " + command::unit_label(act.target.unit) : "";
      std::string typed = fmt::format("do {} {}", command::unit_label(unit), line);
      std::string price = price_text(view, act);
      if (!price.empty() && civrules::has_secret_price(action)) {
        // A choice from the menu never costs more than it shows.
        typed += " offer " + price;
        price += '+';
        has_secret_price = true;
      }
      table.add({page.offer(line, typed), price});
    }
  }
  if (table.empty()) {
    page.add_text(fmt::format("{} has no action here.", unit_title(view, unit)));
  } else {
    table.write_to(page);
  }
  if (has_secret_price) {
    page.add_text(
        "A price with + is the least that it can be, and all that the menu offers. To offer more: "
        "`do ACTION X,Y offer GOLD`.",
        style::faint);
  }
}

}  // namespace civrules::console
