#include "console/screen/map/unit_keys.hpp"

#include <fmt/core.h>

#include "console/input/unit_verbs.hpp"
#include "console/screen/map/action_menu.hpp"
#include "console/screen/map/journey.hpp"
#include "console/screen/widgets/confirm_dialog.hpp"
#include "console/screen/widgets/list_window.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

template <Activity Which>
game::Command start_activity(const game::View& /*view*/, UnitId unit) {
  return game::SetActivity{unit, {Which}};
}

/// The first of the actions that the unit can do where it stands, or else the first of all.
template <Action First, Action... Others>
game::Command first_possible(const game::View& view, UnitId unit) {
  for (const Action action : {First, Others...}) {
    if (view.can_act(unit, action)) {
      return game::Act{unit, id_of(action)};
    }
  }
  return game::Act{unit, id_of(First)};
}

template <class Order>
game::Command plain_order(const game::View& /*view*/, UnitId unit) {
  return Order{unit};
}

constexpr auto unit_key_rows = std::to_array<UnitKey>({
    {"b", "build city", "Found a city, join one, or help with its wonder",
     first_possible<Action::found_city, Action::join_city, Action::help_wonder>},
    {"a", "auto", "Improve the land from now on", plain_order<game::AutoWork>},
    {"f", "fortify", "Fortify", start_activity<Activity::fortifying>},
    {"x", "explore", "Explore from now on", plain_order<game::Explore>},
    {"r", "road", "Build a road", start_activity<Activity::road>},
    {"i", "irrigate", "Irrigate", start_activity<Activity::irrigate>},
    {"m", "mine", "Build a mine", start_activity<Activity::mine>},
    {"p", "clean", "Clean up pollution", start_activity<Activity::pollution>},
    {"n", "", "Clean up fallout", start_activity<Activity::fallout>},
    {"s", "sentry", "Sleep until an enemy comes near", start_activity<Activity::sentry>},
    {"I", "", "Clear or drain the terrain", start_activity<Activity::cultivate>},
    {"M", "", "Plant the terrain", start_activity<Activity::plant>},
    {"o", "", "Transform the terrain", start_activity<Activity::transform>},
    {"F", "", "Build a fort or another base", start_activity<Activity::base>},
    {"P", "", "Pillage", start_activity<Activity::pillage>},
    {"O", "", "Convert to its other form", start_activity<Activity::convert>},
    {"l", "load", "Board a transport", plain_order<game::Load>},
    {"u", "unload", "Leave its transport; or select a transport's cargo",
     plain_order<game::Unload>},
    {"h", "", "Make this city its home", first_possible<Action::home_city>},
    {"D", "", "Disband", first_possible<Action::disband_unit>},
});

void open_destination_menu(ScreenContext& screen, UnitGroup& group) {
  const UnitId unit = group.units().front();
  const game::View view = screen.view();
  ListContents list{.title = "Go to a city", .headings = {"City", ">Size", "Arrives"}};
  game::PathSearch search = view.search(view.path_request(unit));
  while (const TileId tile = search.next()) {
    const std::optional<KnownCity> city = view.city_at(tile);
    if (city && view.is_ally(city->owner) && tile != view.unit(unit).tile) {
      list.rows.push_back(
          {{city->name, std::to_string(city->size), arrival_text(search.turns(tile))},
           [&screen, &group, tile] { start_journey(screen, group, tile); }});
    }
  }
  open_menu(screen, [list] { return list; }).lasts_while([&group, unit] {
    return !group.units().empty() && group.units().front() == unit;
  });
}

void offer_upgrade(ScreenContext& screen, UnitGroup& group) {
  const game::View view = screen.view();
  const auto upgrade = [](UnitId unit) { return game::Act{unit, id_of(Action::upgrade_unit)}; };
  int count = 0;
  int price = 0;
  for (const UnitId unit : group.units()) {
    if (!view.check(upgrade(unit))) {
      ++count;
      price += view.price(unit, Action::upgrade_unit).value_or(0);
    }
  }
  if (count == 0) {
    group.order(upgrade);
    return;
  }
  confirm(screen, fmt::format("Upgrade {} for {} gold?", counted(count, "unit"), price),
          [&group, upgrade] { group.order(upgrade); })
      .lasts_while([&group, units = group.units()] { return group.units() == units; });
}

}  // namespace

std::span<const UnitKey> unit_keys() {
  return unit_key_rows;
}

std::vector<KeyBinding> unit_bindings(ScreenContext& screen, UnitGroup& group) {
  const game::View view = screen.view();
  const UnitId focus = group.units().front();
  const bool founds = is_founder(view, focus);
  std::vector<KeyBinding> keys;
  if (founds) {
    keys.push_back({"B", "settle", [&screen, &group] {
                      std::vector<UnitId> founders = group.units();
                      std::erase_if(founders,
                                    [&](UnitId unit) { return !is_founder(screen.view(), unit); });
                      group.for_each(founders, [&](UnitId unit) {
                        settle(screen.session, unit, {});
                        return true;
                      });
                    }});
  }
  if (const std::vector<UnitId>& cargo = view.unit(focus).cargo; !cargo.empty()) {
    keys.push_back({"u", "cargo", [&group, cargo] { group.select(cargo); }});
  }
  keys.push_back({"d", has_special_action(view, focus) ? "actions" : "",
                  [&screen, focus] { open_action_menu(screen, focus, {}); }});
  for (const UnitKey& row : unit_key_rows) {
    const bool is_offered = !row.label.empty() && !view.check(row.command_for(view, focus));
    keys.push_back(
        {std::string(row.key), std::string(is_offered ? row.label : ""), [&screen, &group, &row] {
           group.order([&](UnitId unit) { return row.command_for(screen.view(), unit); });
         }});
  }
  keys.push_back({"U", view.can_act(focus, Action::upgrade_unit) ? "upgrade" : "",
                  [&screen, &group] { offer_upgrade(screen, group); }});
  keys.push_back({"t", "", [&screen, &group] { open_destination_menu(screen, group); }});
  return keys;
}

}  // namespace civrules::console
