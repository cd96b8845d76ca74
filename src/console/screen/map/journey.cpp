#include "console/screen/map/journey.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "console/screen/map/action_menu.hpp"
#include "console/text/attack_odds.hpp"
#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

bool is_foreign(const game::View& view, TileId tile) {
  const std::optional<KnownCity> city = view.city_at(tile);
  return view.has_stranger(tile) || (city && !view.is_ally(city->owner));
}

/// The turn on which the unit would reach each step of the path, from 0.
std::vector<int> turns_along(const game::View& view, UnitId unit, const game::Path& path) {
  game::PathRequest request = view.path_request(unit);
  request.through_unknown =
      !std::ranges::all_of(path.steps, [&](TileId step) { return view.knows(step); });
  request.max_turns = path.turns;
  std::map<TileId, int> turns;
  for (const TileId step : path.steps) {
    turns[step] = path.turns;
  }
  game::PathSearch search = view.search(request, path.steps.back());
  for (TileId tile = search.next(); tile && tile != path.steps.back(); tile = search.next()) {
    if (const auto found = turns.find(tile); found != turns.end()) {
      found->second = search.turns(tile);
    }
  }
  std::vector<int> in_order;
  for (const TileId step : path.steps) {
    in_order.push_back(turns[step]);
  }
  return in_order;
}

std::string_view why_unreachable(const game::View& view, UnitId unit, TileId goal) {
  game::PathRequest request = view.path_request(unit);
  request.heeds_zones_of_control = false;
  return view.find_path(request, goal) ? "zones of control bar the way" : "no way there is known";
}

/// Strongest first, so that the weak meet a defender who is worn down.
std::vector<UnitId> in_order_of_attack(const game::View& view, std::vector<UnitId> units) {
  std::ranges::stable_sort(units, std::greater(), [&](UnitId unit) {
    const UnitType& type = view.type_of(unit);
    return std::int64_t{type.attack} * type.firepower * view.unit(unit).hit_points;
  });
  return units;
}

bool approach_and_attack(ScreenContext& screen, UnitId unit, TileId goal) {
  const auto is_beside = [&] {
    const game::View view = screen.view();
    return view.owns(unit) && view.grid().step_distance(view.unit(unit).tile, goal) == 1;
  };
  if (!is_beside()) {
    const std::optional<game::Path> path = screen.view().route(unit, goal);
    const bool has_way = path && path->steps.size() > 1;
    if (!screen.send(game::GoTo{unit, has_way ? path->steps[path->steps.size() - 2] : goal})) {
      return false;
    }
  }
  return !is_beside() || screen.view().unit(unit).moves == 0 || enter_tile(screen, unit, goal);
}

}  // namespace

JourneyPreview preview_journey(const ScreenContext& screen, const UnitGroup& group, TileId goal) {
  // Each has a search of its own, which for a whole army would make the cursor slow.
  constexpr std::size_t most_searched = 12;
  const game::View view = screen.view();
  const std::vector<UnitId>& units = group.units();
  if (units.empty() || (units.size() == 1 && view.unit(units.front()).tile == goal)) {
    return {};
  }
  JourneyPreview preview;
  std::vector<int> arrivals;
  for (const UnitId unit : std::span(units).first(std::min(units.size(), most_searched))) {
    const std::optional<game::Path> path = view.route(unit, goal);
    if (!path) {
      continue;
    }
    arrivals.push_back(path->turns);
    const std::vector<int> turns = preview.marks.empty() && !path->steps.empty()
                                       ? turns_along(view, unit, *path)
                                       : std::vector<int>();
    for (std::size_t i = 0; i < turns.size(); ++i) {
      const bool ends_turn = i + 1 == turns.size() || turns[i + 1] > turns[i];
      preview.marks[path->steps[i]] = {ends_turn && turns[i] > 0
                                           ? std::to_string(turns[i])
                                           : std::string(screen.symbols.marks().path),
                                       {.foreground = 16, .background = 213, .bold = true}};
    }
  }
  const std::string who =
      units.size() == 1 ? unit_title(view, units.front()) : counted(std::ssize(units), "unit");
  if (arrivals.empty()) {
    preview.text = fmt::format("{}: {}.", who, why_unreachable(view, units.front(), goal));
    return preview;
  }
  const auto [first, last] = std::ranges::minmax(arrivals);
  preview.text = fmt::format("{}: there {}{}.", who, arrival_text(first),
                             first == last ? "" : ", the last " + arrival_text(last));
  const std::vector<UnitId> attackers = in_order_of_attack(view, units);
  if (const std::string odds = odds_text(view, attackers.front(), goal); !odds.empty()) {
    preview.text += fmt::format(
        " {} wins {}.", units.size() == 1 ? "It" : "All that can will attack. The strongest", odds);
    preview.text += last > 0 ? " One that comes in a later turn stops next to it." : "";
  }
  return preview;
}

void start_journey(ScreenContext& screen, UnitGroup& group, TileId goal) {
  if (!is_foreign(screen.view(), goal)) {
    group.order([goal](UnitId unit) { return game::GoTo{unit, goal}; });
    return;
  }
  group.for_each(in_order_of_attack(screen.view(), group.units()), [&](UnitId unit) {
    return is_foreign(screen.view(), goal) ? approach_and_attack(screen, unit, goal)
                                           : screen.send(game::GoTo{unit, goal});
  });
}

std::vector<TileId> places_of_interest(const game::View& view, TileId from) {
  std::vector<std::tuple<int, int, TileId>> ranked;
  const auto add = [&](TileId tile, PlayerId owner) {
    const int kind = owner == view.me() ? 2 : (view.is_enemy(owner) ? 0 : 1);
    // What is far away comes after all that is near, whoever's it is.
    constexpr int near = 8;
    ranked.emplace_back(view.grid().step_distance(from, tile) <= near ? kind : 3,
                        view.grid().squared_distance(from, tile), tile);
  };
  for (const game::SeenUnit& unit : view.foreign_units()) {
    add(unit.tile, unit.owner);
  }
  for (const KnownCity& city : view.known_cities()) {
    add(city.tile, city.owner);
  }
  std::ranges::sort(ranked);
  std::vector<TileId> places;
  for (const auto& [kind, distance, tile] : ranked) {
    if (places.empty() || places.back() != tile) {
      places.push_back(tile);
    }
  }
  return places;
}

}  // namespace civrules::console
