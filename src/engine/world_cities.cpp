// The World's cities.

#include <algorithm>

#include "engine/id_lists.hpp"
#include "engine/world.hpp"

namespace civrules {

CityDiscoveryState initial_group_state(const Ruleset& rules) {
  CityDiscoveryState group;
  group.discoveries.resize(rules.discoveries.size());
  for (const CityKnowledge& knowledge : rules.knowledges) {
    const CityDiscoveryState::KnowledgeLevel level{knowledge.initial_value, knowledge.base_limit};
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
  added.group = initial_group_state(*rules_);
  for (const CityCounter& counter : rules_->counters) {
    added.counters.add(counter.initial);
  }

  city_ids_.insert(std::ranges::lower_bound(city_ids_, id), id);
  add_newest(edit(owner).cities, id);
  masks_.grow_for(id);
  move_city(id, where);
  group_counts_.clear();
  on_fact_changed({WatchedFactKind::group}, owner, id);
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
  group_counts_.clear();
  masks_.invalidate_players_and_cities();
}

void World::remove_cities_of(PlayerId owner) {
  for (const CityId id : std::exchange(edit(owner).cities, {})) {
    detach_city(id);
    facts_.cities[id].reset();
  }
  std::erase_if(city_ids_, [&](CityId id) { return !has(id); });
  group_counts_.clear();
}

/// Removes every reference to the city from units, tiles and other cities.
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
  group_counts_.clear();
  add_newest(edit(owner).cities, id);
  for (const BuildingId building : city(id).buildings) {
    update_wonder_owner(loser, building);
    update_wonder_owner(owner, building);
  }
  masks_.invalidate_players_and_cities();
}

void World::move_city(CityId id, TileId to) {
  if (const TileId from = std::exchange(edit(id).tile, to)) {
    facts_.tiles[from].city = {};
    for (const TileId near : grid_.within(from, MapGrid::max_area_radius)) {
      if (tile(near).worked_by == id) {
        details(near).worked_by = {};
      }
    }
  }
  if (to) {
    facts_.tiles[to].city = id;
    facts_.tiles[to].worked_by = id;
  }
  masks_.invalidate_ground(id);
}

void World::set_size(CityId id, int size) {
  edit(id).size = size;
  on_fact_changed({WatchedFactKind::city_size}, city(id).owner, id);
}

void World::set_building(CityId id, BuildingId building, bool present) {
  if (city(id).buildings.contains(building) == present) {
    return;
  }
  edit(id).buildings.set(building, present);
  update_wonder_owner(city(id).owner, building);
  on_fact_changed({WatchedFactKind::building, building.index()}, city(id).owner, id);
}

void World::update_wonder_owner(PlayerId owner, BuildingId building) {
  if (!rules_->buildings[building].is_wonder()) {
    return;
  }
  Player& holder = edit(owner);
  const bool stands = static_cast<bool>(city_with(owner, building));
  if (!stands && holder.wonders.contains(building)) {
    holder.lost_wonders.insert(building);
  }
  holder.wonders.set(building, stands);
  if (stands && rules_->buildings[building].genus == BuildingGenus::great_wonder) {
    facts_.wonders_ever_built.insert(building);
  }
}

void World::set_group(CityId id, CityDiscoveryState group) {
  group_counts_.replace(city(id).owner, city(id).group, group);
  edit(id).group = std::move(group);
  on_fact_changed({WatchedFactKind::group}, city(id).owner, id);
}

CityId World::city_with(PlayerId owner, BuildingId wonder) const {
  const std::vector<CityId>& owned = player(owner).cities;
  const auto found =
      std::ranges::find_if(owned, [&](CityId id) { return city(id).buildings.contains(wonder); });
  return found == owned.end() ? CityId() : *found;
}

}  // namespace civrules
