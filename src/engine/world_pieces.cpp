// The World's cities and units.

#include <algorithm>
#include <cstdlib>
#include <set>

#include "engine/world.hpp"

namespace civrules {
namespace {

template <class IdType>
void add_newest(std::vector<IdType>& list, IdType id) {
  list.insert(list.begin(), id);
}

/// The id is in the list once. The search starts from the oldest if that is nearer in number.
template <class IdType>
auto find_listed(std::vector<IdType>& list, IdType id) {
  if (std::abs(id.value() - list.front().value()) <= std::abs(id.value() - list.back().value())) {
    return std::ranges::find(list, id);
  }
  return std::prev(std::find(list.rbegin(), list.rend(), id).base());
}

template <class IdType>
void remove_listed(std::vector<IdType>& list, IdType id) {
  list.erase(find_listed(list, id));
}

}  // namespace

GroupState first_group(const Ruleset& rules) {
  GroupState group;
  group.discoveries.resize(rules.discoveries.size());
  for (const Knowledge& knowledge : rules.knowledges) {
    const GroupState::KnowledgeLevel level{knowledge.initial_value, knowledge.base_limit};
    group.knowledges.add(level.value > 0 ? std::optional(level) : std::nullopt);
  }
  return group;
}

CityId World::add_city(PlayerId owner, TileId where, CityId id) {
  id = id ? id : CityId(facts_.cities.size());
  City& added = facts_.cities.grow_to(id).emplace();
  added.owner = owner;
  added.founder = owner;
  added.turn_founded = date().turn;
  added.radius_sq = rules_->city.radius_sq;
  added.variables.resize(rules_->variables.size());
  added.group = first_group(*rules_);
  for (const Counter& counter : rules_->counters) {
    added.counters.add(counter.initial);
  }

  city_ids_.insert(std::ranges::lower_bound(city_ids_, id), id);
  add_newest(edit(owner).cities, id);
  masks_.make_room(id);
  move_city(id, where);
  census_.forget();
  changed({FactKind::group}, owner, id);
  return id;
}

void World::remove_city(CityId id) {
  for (const BuildingId building : BuildingSet(city(id).buildings)) {
    set_building(id, building, false);
  }
  detach_city(id);
  remove_listed(edit(city(id).owner).cities, id);
  city_ids_.erase(std::ranges::lower_bound(city_ids_, id));
  facts_.cities[id].reset();
  census_.forget();
  masks_.forget_holders();
}

void World::remove_cities_of(PlayerId owner) {
  for (const CityId id : std::exchange(edit(owner).cities, {})) {
    detach_city(id);
    facts_.cities[id].reset();
  }
  std::erase_if(city_ids_, [&](CityId id) { return !has(id); });
  census_.forget();
}

/// Takes the city out of every unit, tile and other city that names it.
void World::detach_city(CityId id) {
  const City& gone = city(id);
  for (const UnitId supported : gone.supported) {
    edit(supported).home = {};
  }
  for (const TradeRoute& route : gone.routes) {
    std::erase_if(edit(route.partner).routes,
                  [&](const TradeRoute& back) { return back.partner == id; });
  }
  if (gone.hosted) {
    for (const CityId neighbour : gone.hosted->neighbours) {
      std::erase(edit(neighbour).hosted->neighbours, id);
    }
  }
  move_city(id, {});
}

void World::set_owner(CityId id, PlayerId owner) {
  const PlayerId loser = std::exchange(edit(id).owner, owner);
  remove_listed(edit(loser).cities, id);
  census_.forget();
  add_newest(edit(owner).cities, id);
  for (const BuildingId building : city(id).buildings) {
    recount_wonder(loser, building);
    recount_wonder(owner, building);
  }
  masks_.forget_holders();
}

void World::move_city(CityId id, TileId to) {
  if (const TileId from = std::exchange(edit(id).tile, to)) {
    facts_.tiles[from].city = {};
    for (const TileId near : grid_.within(from, Grid::max_area_radius)) {
      if (tile(near).worked_by == id) {
        details(near).worked_by = {};
      }
    }
  }
  if (to) {
    facts_.tiles[to].city = id;
    facts_.tiles[to].worked_by = id;
  }
  masks_.forget_ground(id);
}

void World::set_size(CityId id, int size) {
  edit(id).size = size;
  changed({FactKind::city_size}, city(id).owner, id);
}

void World::set_building(CityId id, BuildingId building, bool present) {
  if (city(id).buildings.contains(building) == present) {
    return;
  }
  edit(id).buildings.set(building, present);
  recount_wonder(city(id).owner, building);
  changed({FactKind::building, building.index()}, city(id).owner, id);
}

void World::recount_wonder(PlayerId owner, BuildingId building) {
  if (!rules_->buildings[building].is_wonder()) {
    return;
  }
  Player& holder = edit(owner);
  const bool stands = static_cast<bool>(city_with(owner, building));
  if (!stands && holder.wonders.contains(building)) {
    holder.lost_wonders.insert(building);
  }
  holder.wonders.set(building, stands);
  if (stands && rules_->buildings[building].genus == Genus::great_wonder) {
    facts_.wonders_ever_built.insert(building);
  }
}

void World::set_group(CityId id, GroupState group) {
  census_.replace(city(id).owner, city(id).group, group);
  edit(id).group = std::move(group);
  changed({FactKind::group}, city(id).owner, id);
}

CityId World::city_with(PlayerId owner, BuildingId wonder) const {
  const std::vector<CityId>& owned = player(owner).cities;
  const auto found =
      std::ranges::find_if(owned, [&](CityId id) { return city(id).buildings.contains(wonder); });
  return found == owned.end() ? CityId() : *found;
}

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

/// Each list that names some of them is gone through once, not once for each.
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

/// Adds or takes away the changes of owner that the unit at this position of the tile's list makes.
void World::count_owner_changes(TileId where, std::size_t position, int sign) {
  const std::vector<UnitId>& units = tile(where).units;
  const auto differ = [&](std::size_t a, std::size_t b) {
    return a < units.size() && b < units.size() && unit(units[a]).owner != unit(units[b]).owner ? 1
                                                                                                : 0;
  };
  // Before the first, the position wraps round to one that is beyond the list.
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
