// What each player remembers of the tiles that it does not see.

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "game/map/vision.hpp"
#include "import/cities_and_units.hpp"
#include "import/map_layers.hpp"

namespace civrules::import {
namespace {

/// Keeps a destroyed city's number from being given to a new one.
void reserve_city_id(SaveReader& save, const KnownCity& city) {
  if (!save.world.facts().cities.contains(city.id)) {
    save.world.remove_city(save.world.add_city(city.owner, {}, city.id));
    save.game.state.cities.grow_to(city.id);
  }
}

/// Returns nothing for an invalid row, which Freeciv skips too.
std::optional<KnownCity> read_known_city(SaveReader& save, const syntax::EntrySet& row) {
  KnownCity city{.id = CityId(save.number(row, "id")),
                 .tile = save.world.grid().tile_at({save.number(row, "x"), save.number(row, "y")}),
                 .owner = PlayerId(save.number(row, "owner")),
                 .name = std::string(row.string("name").value_or("")),
                 .size = std::clamp(save.number(row, "size"), 1, limits::city_size),
                 .occupied = SaveReader::flag(row, "occupied")};
  if (!city.id || city.id.value() > max_imported_number || !city.tile ||
      !save.world.has(city.owner) ||
      (save.world.has(city.id) && save.world.city(city.id).tile != city.tile)) {
    return std::nullopt;
  }
  for (const BuildingId id : SaveReader::members(row, "improvements", save.numbering.buildings)) {
    city.buildings.insert(id);
  }
  return city;
}

class PlayerMapReader {
 public:
  PlayerMapReader(SaveReader& save, const syntax::Section& section, PlayerId player)
      : save_(save), section_(section), player_(player), data_(save.game.data(player)) {}

  void read_ground() {
    IdVector<TileId, ExtraSet> extras(save_.world.facts().tiles.size());
    for_each_extra(save_, section_, "map_e",
                   [&](TileId tile, ExtraId id) { extras[tile].insert(id); });
    for_each_terrain(save_, section_, "map_t", [&](TileId tile, TerrainId terrain) {
      if (is_fogged(tile)) {
        data_.map.edit(tile).ground =
            terrain ? save_.world.find_ground(terrain, extras[tile]) : TerrainWithExtrasId();
      }
    });
  }

  /// A save has remembered borders only under the setting foggedborders. Without it, Freeciv shows
  /// borders as they are.
  void read_borders() {
    if (section_.peek("map_owner0000") == nullptr) {
      return;
    }
    MapMemory::for_each(data_.map, [&](TileId tile, KnownTile& tile_record) {
      tile_record.owner = is_fogged(tile) ? PlayerId() : tile_record.owner;
    });
    for_each_number(save_, section_, "map_owner", [&](TileId tile, std::int64_t number) {
      if (is_fogged(tile) && save_.world.has(PlayerId(number))) {
        data_.map.edit(tile).owner = PlayerId(number);
      }
    });
  }

  void read_cities() {
    std::map<CityId, KnownCity> cities;
    for (KnownCity& city : std::exchange(data_.known_cities, {})) {
      if (game::sees(save_.game, player_, city.tile)) {
        cities.emplace(city.id, std::move(city));
      } else {
        data_.map.edit(city.tile).city = {};
      }
    }
    for (const syntax::EntrySet& row : save_.rows(section_, "dc", "dc_total")) {
      const auto city = read_known_city(save_, row);
      if (city && is_fogged(city->tile) && !data_.map[city->tile].city &&
          cities.emplace(city->id, *city).second) {
        reserve_city_id(save_, *city);
        data_.map.edit(city->tile).city = city->id;
      }
    }
    for (auto& [id, city] : cities) {
      data_.known_cities.push_back(std::move(city));
    }
  }

 private:
  bool is_fogged(TileId tile) const {
    return game::knows(save_.game, player_, tile) && !game::sees(save_.game, player_, tile);
  }

  SaveReader& save_;
  const syntax::Section& section_;
  PlayerId player_;
  game::PlayerData& data_;
};

}  // namespace

void read_player_maps(SaveReader& save) {
  for (const PlayerId player : save.world.players()) {
    const syntax::Section& section = save.section(fmt::format("player{}", player.value()));
    // A scenario may leave out the players' maps. Its players then know their tiles as they are.
    if (section.peek("map_t0000") != nullptr) {
      PlayerMapReader reader(save, section, player);
      reader.read_ground();
      reader.read_borders();
      reader.read_cities();
    }
  }
}

}  // namespace civrules::import
