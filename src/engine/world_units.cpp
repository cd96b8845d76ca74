// The World's units.

#include <algorithm>
#include <set>

#include "engine/id_lists.hpp"
#include "engine/world.hpp"

namespace civrules {

UnitId World::add_unit(PlayerId owner, UnitTypeId type, TileId where, UnitId id) {
  id = id ? id : UnitId(facts_.units.size());
  Unit& added = facts_.units.grow_to(id).emplace();
  added.owner = owner;
  added.type = type;
  added.hit_points = rules_->unit_types[type].hit_points;
  added.turn_born = date().turn;
  added.turn_formed = date().turn;
  ++unit_count_;
  add_newest(edit(owner).units, id);
  move_unit(id, where);
  return id;
}

void World::remove_unit(UnitId id) {
  for (const UnitId carried : std::exchange(edit(id).cargo, {})) {
    edit(carried).transport = {};
  }
  set_transport(id, {});
  set_home(id, {});
  move_unit(id, {});
  remove_listed(edit(unit(id).owner).units, id);
  facts_.units[id].reset();
  --unit_count_;
}

/// Faster than remove_unit() for each unit: every list that has some of them is scanned only once.
void World::remove_units_of(PlayerId owner) {
  std::set<TileId> tiles;
  std::set<CityId> homes;
  std::set<UnitId> transports;
  for (const UnitId id : player(owner).units) {
    tiles.insert(unit(id).tile);
    homes.insert(unit(id).home);
    transports.insert(unit(id).transport);
    for (const UnitId carried : unit(id).cargo) {
      edit(carried).transport = {};
    }
  }
  tiles.erase(TileId());
  homes.erase(CityId());
  transports.erase(UnitId());
  const auto is_leaving = [&](UnitId id) { return unit(id).owner == owner; };
  for (const TileId id : tiles) {
    std::erase_if(facts_.tiles[id].units, is_leaving);
    recount_owner_changes(id);
  }
  for (const CityId id : homes) {
    std::erase_if(edit(id).supported, is_leaving);
  }
  for (const UnitId id : transports) {
    std::erase_if(edit(id).cargo, is_leaving);
  }
  for (const UnitId id : std::exchange(edit(owner).units, {})) {
    facts_.units[id].reset();
    --unit_count_;
  }
}

/// Updates `owner_changes_` for the unit at `position` in the tile's list. `sign` is 1 just after
/// the unit is inserted, and -1 just before it is erased.
void World::count_owner_changes(TileId where, std::size_t position, int sign) {
  const std::vector<UnitId>& units = tile(where).units;
  const auto differ = [&](std::size_t a, std::size_t b) {
    return a < units.size() && b < units.size() && unit(units[a]).owner != unit(units[b]).owner ? 1
                                                                                                : 0;
  };
  // At position 0 this wraps to an index that is out of range, which `differ` ignores.
  const std::size_t before = position - 1;
  const int made =
      differ(before, position) + differ(position, position + 1) - differ(before, position + 1);
  if (made != 0 && (owner_changes_[where] += sign * made) == 0) {
    owner_changes_.erase(where);
  }
}

void World::recount_owner_changes(TileId where) {
  const std::vector<UnitId>& units = tile(where).units;
  owner_changes_.erase(where);
  for (std::size_t i = 1; i < units.size(); ++i) {
    if (unit(units[i - 1]).owner != unit(units[i]).owner) {
      ++owner_changes_[where];
    }
  }
}

void World::move_unit(UnitId id, TileId to) {
  if (const TileId from = std::exchange(edit(id).tile, to)) {
    std::vector<UnitId>& stack = facts_.tiles[from].units;
    const auto place = find_listed(stack, id);
    count_owner_changes(from, static_cast<std::size_t>(place - stack.begin()), -1);
    stack.erase(place);
  }
  if (to) {
    add_newest(facts_.tiles[to].units, id);
    count_owner_changes(to, 0, 1);
  }
  for (const UnitId carried : unit(id).cargo) {
    move_unit(carried, to);
  }
}

void World::set_owner(UnitId id, PlayerId owner) {
  remove_listed(edit(std::exchange(edit(id).owner, owner)).units, id);
  add_newest(edit(owner).units, id);
  if (unit(id).tile) {
    recount_owner_changes(unit(id).tile);
  }
}

void World::set_home(UnitId id, CityId home) {
  if (const CityId former = std::exchange(edit(id).home, home)) {
    remove_listed(edit(former).supported, id);
  }
  if (home) {
    add_newest(edit(home).supported, id);
  }
}

void World::set_transport(UnitId id, UnitId transport) {
  if (const UnitId former = std::exchange(edit(id).transport, transport)) {
    remove_listed(edit(former).cargo, id);
  }
  if (transport) {
    add_newest(edit(transport).cargo, id);
  }
}

}  // namespace civrules
