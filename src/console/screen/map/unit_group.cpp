#include "console/screen/map/unit_group.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace civrules::console {

void UnitGroup::update() {
  const game::View view = screen_.view();
  const UnitId focus = screen_.session.selection.unit();
  std::erase_if(units_, [&](UnitId unit) { return !view.owns(unit); });
  if (!view.owns(focus)) {
    units_.clear();
  } else if (units_.empty() || units_.front() != focus) {
    units_ = {focus};
  }
}

void UnitGroup::select(std::vector<UnitId> units) {
  if (!units.empty()) {
    units_ = std::move(units);
    screen_.session.selection.select(screen_.view(), units_.front());
  }
}

void UnitGroup::select_where(const std::function<bool(UnitId)>& test) {
  if (units_.empty()) {
    return;
  }
  std::vector<UnitId> units{units_.front()};
  std::ranges::copy_if(screen_.view().player().units, std::back_inserter(units),
                       [&](UnitId unit) { return unit != units_.front() && test(unit); });
  select(std::move(units));
}

void UnitGroup::toggle(TileId tile) {
  std::vector<UnitId> units = units_;
  const std::vector<UnitId> there = own_units_at(screen_.view(), tile);
  const std::size_t removed =
      std::erase_if(units, [&](UnitId unit) { return std::ranges::count(there, unit) > 0; });
  if (removed < there.size()) {
    units.insert(units.end(), there.begin(), there.end());
  }
  select(std::move(units));
}

void UnitGroup::order(const std::function<game::Command(UnitId)>& command_for) {
  const game::View view = screen_.view();
  std::vector<UnitId> able = units_;
  std::erase_if(able, [&](UnitId unit) { return view.check(command_for(unit)).has_value(); });
  if (able.empty() && !units_.empty()) {
    screen_.send(command_for(units_.front()));
    return;
  }
  for_each(able, [&](UnitId unit) { return screen_.send(command_for(unit)); });
}

void UnitGroup::for_each(std::span<const UnitId> units, const std::function<bool(UnitId)>& act) {
  std::vector<UnitId> group = units_;
  std::size_t obeyed = 0;
  for (const UnitId unit : std::vector(units.begin(), units.end())) {
    obeyed += screen_.view().owns(unit) && act(unit) ? 1 : 0;
  }
  if (group.size() > 1 && !screen_.session.confirmation) {
    screen_.feed.drop_acknowledgements();
    screen_.note(obeyed == group.size()
                     ? fmt::format("All {} units have their orders.", group.size())
                     : fmt::format("Of the {} units, {} could do that.", group.size(), obeyed));
    const game::View view = screen_.view();
    std::erase_if(group, [&](UnitId unit) { return !view.owns(unit) || !view.needs_orders(unit); });
    select(std::move(group));
  }
}

void UnitGroup::skip() {
  for (const UnitId unit : units_) {
    screen_.session.selection.select(screen_.view(), unit);
    screen_.session.selection.skip(screen_.view());
  }
  units_.clear();
}

void UnitGroup::postpone() {
  for (const UnitId unit : units_) {
    screen_.session.selection.select(screen_.view(), unit);
    screen_.session.selection.postpone(screen_.view());
  }
  units_.clear();
}

std::vector<UnitId> own_units_at(const game::View& view, TileId tile) {
  std::vector<UnitId> own;
  for (const game::SeenUnit& unit : view.units_at(tile)) {
    if (unit.owner == view.me()) {
      own.push_back(unit.id);
    }
  }
  return own;
}

}  // namespace civrules::console
