// The World's tiles.

#include <algorithm>

#include "engine/world.hpp"

namespace civrules {

void World::make_map(const MapGrid& grid, TerrainId terrain) {
  grid_ = grid;
  int topology_bits = 0;
  for (const TopologyFlag flag : grid.topology()) {
    topology_bits |= 1 << index_of(flag);
  }
  facts_.settings.set(Setting::topology, topology_bits);
  facts_.settings.set(Setting::xsize, grid.width());
  facts_.settings.set(Setting::ysize, grid.height());

  Tile blank;
  blank.ground = find_ground(terrain, {});
  facts_.tiles = IdVector<TileId, Tile>(static_cast<std::size_t>(grid.size()), blank);
  regions_.reset();
  masks_.invalidate_players_and_cities();
}

void World::set_terrain(TileId id, TerrainId terrain) {
  if (rules_->terrains[terrain].is_water() != this->terrain(id).is_water()) {
    regions_.reset();
  }
  set_ground(id, terrain, ground(id).extras);
}

void World::set_extra(TileId id, ExtraId extra, bool present) {
  ExtraSet extras = ground(id).extras;
  ExtraId& resource = facts_.tiles[id].resource;
  if (rules_->extras[extra].resource && (present || resource == extra)) {
    if (resource) {
      extras.erase(resource);
    }
    resource = present ? extra : ExtraId();
  }
  extras.set(extra, present);
  set_ground(id, ground(id).terrain, extras);
}

void World::set_ground(TileId id, TerrainId terrain, ExtraSet extras) {
  if (const ExtraId resource = tile(id).resource) {
    extras.set(resource, std::ranges::count(rules_->terrains[terrain].resources, resource) > 0);
  }
  facts_.tiles[id].ground = find_ground(terrain, extras);
  if (const CityId centre_of = tile(id).city) {
    masks_.invalidate_ground(centre_of);
  }
}

TerrainWithExtrasId World::find_ground(TerrainId terrain, const ExtraSet& extras) {
  if (const auto known = ground_ids_.find({terrain, extras}); known != ground_ids_.end()) {
    return known->second;
  }
  const TerrainWithExtrasId id = facts_.grounds.add({terrain, extras});
  index_ground(id);
  return id;
}

void World::index_ground(TerrainWithExtrasId id) {
  TerrainWithExtras& added = facts_.grounds[id];
  added.native_to = rules_->terrains[added.terrain].native_to;
  for (const ExtraId extra : added.extras) {
    added.add(*rules_, extra);
  }
  ground_ids_.emplace(std::pair(added.terrain, added.extras), id);
  masks_.grow_for_grounds(id.index() + 1);
}

const MapRegions& World::regions() const {
  if (!regions_) {
    regions_.emplace(*this);
  }
  return *regions_;
}

}  // namespace civrules
