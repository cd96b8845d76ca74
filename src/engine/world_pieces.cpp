// The World's cities and units.

#include <algorithm>

#include "engine/world.hpp"

namespace civrules {
namespace {

template <class IdType>
void add_newest(std::vector<IdType>& list, IdType id) {
  list.insert(list.begin(), id);
}

}  // namespace

Group first_group(const Ruleset& rules) {
  Group group;
  group.discoveries.resize(rules.discoveries.size());
  for (const Knowledge& knowledge : rules.knowledges) {
    const Group::Level level{knowledge.initial_value, knowledge.base_limit};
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
  changed({Fact::Kind::group}, owner, id);
  return id;
}

void World::remove_city(CityId id) {
  const City gone = city(id);
  for (const BuildingId building : gone.buildings) {
    set_building(id, building, false);
  }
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
  std::erase(edit(gone.owner).cities, id);
  std::erase(city_ids_, id);
  facts_.cities[id].reset();
  masks_.forget_holders();
}

void World::set_owner(CityId id, PlayerId owner) {
  const PlayerId loser = std::exchange(edit(id).owner, owner);
  std::erase(edit(loser).cities, id);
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
  changed({Fact::Kind::city_size}, city(id).owner, id);
}

void World::set_building(CityId id, BuildingId building, bool present) {
  if (city(id).buildings.contains(building) == present) {
    return;
  }
  edit(id).buildings.set(building, present);
  recount_wonder(city(id).owner, building);
  changed({Fact::Kind::building, building.index()}, city(id).owner, id);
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

void World::set_group(CityId id, Group group) {
  edit(id).group = std::move(group);
  changed({Fact::Kind::group}, city(id).owner, id);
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
  std::erase(edit(unit(id).owner).units, id);
  facts_.units[id].reset();
}

void World::move_unit(UnitId id, TileId to) {
  if (const TileId from = std::exchange(edit(id).tile, to)) {
    std::erase(facts_.tiles[from].units, id);
  }
  if (to) {
    add_newest(facts_.tiles[to].units, id);
  }
  for (const UnitId carried : unit(id).cargo) {
    move_unit(carried, to);
  }
}

void World::set_owner(UnitId id, PlayerId owner) {
  std::erase(edit(std::exchange(edit(id).owner, owner)).units, id);
  add_newest(edit(owner).units, id);
}

void World::set_home(UnitId id, CityId home) {
  if (const CityId former = std::exchange(edit(id).home, home)) {
    std::erase(edit(former).supported, id);
  }
  if (home) {
    add_newest(edit(home).supported, id);
  }
}

void World::set_transport(UnitId id, UnitId transport) {
  if (const UnitId former = std::exchange(edit(id).transport, transport)) {
    std::erase(edit(former).cargo, id);
  }
  if (transport) {
    add_newest(edit(transport).cargo, id);
  }
}

}  // namespace civrules
