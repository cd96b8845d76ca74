#include "console/session/selection.hpp"

#include <algorithm>
#include <tuple>

#include "console/input/screen_direction.hpp"

namespace civrules::console {

void ConsoleSelection::select(const game::View& view, UnitId unit) {
  unit_ = unit;
  if (unit) {
    centre_ = unit_tile_ = view.unit(unit).tile;
    std::erase(skipped_, unit);
  }
}

void ConsoleSelection::postpone(const game::View& view) {
  std::erase(postponed_, unit_);
  postponed_.push_back(unit_);
  select(view, nearest_waiting(view));
}

void ConsoleSelection::skip(const game::View& view) {
  skipped_.push_back(unit_);
  select(view, nearest_waiting(view));
}

bool ConsoleSelection::is_waiting(const game::View& view, UnitId unit) const {
  return view.needs_orders(unit) && std::ranges::count(skipped_, unit) == 0;
}

int ConsoleSelection::count_waiting(const game::View& view) const {
  return static_cast<int>(std::ranges::count_if(
      view.player().units, [&](UnitId unit) { return is_waiting(view, unit); }));
}

UnitId ConsoleSelection::nearest_waiting(const game::View& view) const {
  const auto rank = [&](UnitId unit) {
    const auto postponed = std::ranges::find(postponed_, unit);
    return std::tuple(postponed == postponed_.end() ? -1 : postponed - postponed_.begin(),
                      view.grid().squared_distance(centre_, view.unit(unit).tile), unit);
  };
  UnitId best;
  for (const UnitId unit : view.player().units) {
    if (is_waiting(view, unit) && (!best || rank(unit) < rank(best))) {
      best = unit;
    }
  }
  return best;
}

void ConsoleSelection::update(const game::View& view, bool move_on) {
  const std::vector<CityId>& cities = view.player().cities;
  if (std::exchange(city_count_, cities.size()) < cities.size() && turn_ >= 0) {
    city_ = cities.front();
  } else if (!view.owns(city_)) {
    city_ = cities.empty() ? CityId() : cities.back();
  }
  if (turn_ < 0 && (city_ || !view.player().units.empty())) {
    centre_ = city_ ? view.city(city_).tile : view.unit(view.player().units.back()).tile;
  }
  if (std::exchange(turn_, view.date().turn) != view.date().turn) {
    skipped_.clear();
    postponed_.clear();
    move_on = true;
  }
  if (view.owns(unit_) && (move_on || view.unit(unit_).tile != unit_tile_)) {
    centre_ = unit_tile_ = view.unit(unit_).tile;
  }
  if (!view.owns(unit_) || (move_on && !view.needs_orders(unit_))) {
    select(view, view.ending() ? UnitId() : nearest_waiting(view));
  }
}

command::SubjectNameResolver ConsoleSelection::scope(const game::View& view,
                                                     bool with_directions) const {
  command::SubjectNameResolver scope(view);
  scope.implied.unit = unit_;
  scope.implied.city = city_;
  for (const ScreenDirection direction : values_of<ScreenDirection>()) {
    const TileId tile =
        tile_toward(direction, unit_ ? view.unit(unit_).tile : centre_, view.grid());
    if (with_directions && tile) {
      scope.places.emplace_back(name_of(direction), tile);
    }
  }
  for (const KnownCity& known : view.known_cities()) {
    scope.places.emplace_back(known.name, known.tile);
  }
  return scope;
}

}  // namespace civrules::console
