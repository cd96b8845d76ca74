#include "game/map/vision.hpp"

#include <algorithm>
#include <utility>

namespace civrules::game {
namespace {

constexpr int stealth_radius_sq = 2;

auto find_known(auto& cities, CityId id) {
  return std::ranges::lower_bound(cities, id, {}, &KnownCity::id);
}

/// Replaces the player's record of city `before` with `after`. Either may be absent.
void replace_known_city(PlayerData& data, CityId before, const KnownCity* after) {
  std::vector<KnownCity>& cities = data.known_cities;
  if (before && after != nullptr && after->id == before) {
    *find_known(cities, before) = *after;
    return;
  }
  if (before) {
    cities.erase(find_known(cities, before));
  }
  if (after != nullptr) {
    cities.insert(find_known(cities, after->id), *after);
  }
}

/// Copies the tile's current state into the player's map memory.
void remember_tile(Game& game, PlayerId player, TileId tile, KnownTile& tile_record) {
  const Tile& truth = game.tile(tile);
  if (truth.city) {
    const KnownCity seen = outside_view(game, truth.city);
    replace_known_city(game.data(player), tile_record.city, &seen);
  } else if (tile_record.city) {
    replace_known_city(game.data(player), tile_record.city, nullptr);
  }
  tile_record.ground = truth.ground;
  tile_record.owner = truth.owner;
  tile_record.city = truth.city;
}

/// Which tiles of a player's map memory are updated when their watcher counts change.
enum class MapMemoryUpdate : std::uint8_t { none, known_tiles, all_tiles };

void watch_tile(Game& game, PlayerId viewer, TileId tile, int change, MapMemoryUpdate update) {
  KnownTile& tile_record = game.data(viewer).map.edit(tile);
  const bool was_watched = tile_record.watchers > 0;
  tile_record.watchers = static_cast<std::uint16_t>(tile_record.watchers + change);
  const bool crosses = was_watched != (tile_record.watchers > 0);
  if (tile_record.ground ? crosses && update != MapMemoryUpdate::none
                         : update == MapMemoryUpdate::all_tiles) {
    remember_tile(game, viewer, tile, tile_record);
  }
}

void watch_hidden_layer(Game& game, PlayerId viewer, const VisionSource& sight, VisionLayer layer,
                        int change) {
  const bool is_stealth = layer == VisionLayer::stealth;
  const int radius_sq =
      is_stealth ? sight.stealth_sq : sight.subsurface_sq.value_or(sight.stealth_sq);
  if (radius_sq < 0 || !game.tables().used_vision_layers.contains(layer)) {
    return;
  }
  for (const TileId tile : game.grid().within_squared(sight.tile, radius_sq)) {
    KnownTile& record = game.data(viewer).map.edit(tile);
    std::uint16_t& watchers = is_stealth ? record.stealth_watchers : record.subsurface_watchers;
    watchers = static_cast<std::uint16_t>(watchers + change);
  }
}

void watch(Game& game, const VisionSource& sight, int change, MapMemoryUpdate update) {
  if (!sight.owner) {
    return;
  }
  for (const PlayerId viewer : game.vision_receivers[sight.owner]) {
    if (sight.main_sq >= 0) {
      for (const TileId tile : game.grid().within_squared(sight.tile, sight.main_sq)) {
        watch_tile(game, viewer, tile, change, update);
      }
    }
    watch_hidden_layer(game, viewer, sight, VisionLayer::stealth, change);
    watch_hidden_layer(game, viewer, sight, VisionLayer::subsurface, change);
  }
}

void watch_territory(Game& game, PlayerId owner, TileId tile, int change, MapMemoryUpdate update) {
  if (owner && game.data(owner).sees_territory) {
    for (const PlayerId viewer : game.vision_receivers[owner]) {
      watch_tile(game, viewer, tile, change, update);
    }
  }
}

std::vector<PlayerId> vision_receivers_of(const Game& game, PlayerId player) {
  std::vector receivers{player};
  for (std::size_t next = 0; next < receivers.size(); ++next) {
    for (const PlayerId other : game.world.players()) {
      if (game.world.stance(receivers[next], other).gives_vision &&
          std::ranges::count(receivers, other) == 0) {
        receivers.push_back(other);
      }
    }
  }
  return receivers;
}

/// Updates every player's memory of the tiles in sight. Call it before and after changing who sees
/// what.
void remember_all_in_sight(Game& game) {
  for (const PlayerId player : game.world.players()) {
    MapMemory::for_each(game.data(player).map, [&](TileId tile, KnownTile& tile_record) {
      if (tile_record.ground && tile_record.watchers > 0) {
        remember_tile(game, player, tile, tile_record);
      }
    });
  }
}

}  // namespace

CityId find_known_city(const Game& game, PlayerId player, std::string_view name) {
  for (const KnownCity& city : game.data(player).known_cities) {
    const bool is_in_sight = sees(game, player, city.tile) && game.world.has(city.id);
    if (same_name(is_in_sight ? game.name(city.id) : city.name, name)) {
      return city.id;
    }
  }
  return {};
}

KnownCity outside_view(const Game& game, CityId city) {
  const City& facts = game.city(city);
  return {.id = city,
          .tile = facts.tile,
          .owner = facts.owner,
          .name = game.name(city),
          .size = facts.size,
          .occupied = !game.tile(facts.tile).units.empty(),
          .buildings = facts.buildings & game.tables().visible_buildings};
}

void reveal(Game& game, PlayerId player, TileId tile) {
  for (const PlayerId viewer : game.vision_receivers[player]) {
    remember_tile(game, viewer, tile, game.data(viewer).map.edit(tile));
  }
}

void forget_tile(Game& game, PlayerId player, TileId tile) {
  PlayerData& data = game.data(player);
  std::erase_if(data.known_cities, [&](const KnownCity& city) { return city.tile == tile; });
  KnownTile& record = data.map.edit(tile);
  record.ground = {};
  record.owner = {};
  record.city = {};
}

void reveal_map(Game& game, PlayerId player) {
  for (const TileId tile : game.grid().tiles()) {
    reveal(game, player, tile);
  }
}

void reveal_around(Game& game, PlayerId player, TileId centre, int radius_sq) {
  if (radius_sq <= MapGrid::max_area_radius_sq) {
    for (const TileId tile : game.grid().within_squared(centre, radius_sq)) {
      reveal(game, player, tile);
    }
    return;
  }
  for (const TileId tile : game.grid().tiles()) {
    if (game.grid().squared_distance(centre, tile) <= radius_sq) {
      reveal(game, player, tile);
    }
  }
}

void publish_city(Game& game, TileId tile) {
  for (const PlayerId player : game.world.players()) {
    if (sees(game, player, tile)) {
      remember_tile(game, player, tile, game.data(player).map.edit(tile));
    }
  }
}

void share_tile(Game& game, PlayerId from, PlayerId to, TileId tile) {
  const KnownTile given = known_tile(game, from, tile);
  const KnownTile& held = game.data(to).map[tile];
  // Ids are never used again, so the higher one is the later city.
  if (!given.ground || (held.ground && given.city <= held.city && !sees(game, from, tile))) {
    return;
  }
  KnownTile& tile_record = game.data(to).map.edit(tile);
  if (sees(game, from, tile) || tile_record.watchers > 0 ||
      !game.settings().is_on(Setting::fogofwar)) {
    remember_tile(game, to, tile, tile_record);
    return;
  }
  replace_known_city(game.data(to), tile_record.city, remembered_city(game, from, given.city));
  tile_record.ground = given.ground;
  tile_record.owner = given.owner;
  tile_record.city = given.city;
}

void change_sight(Game& game, VisionSource& sight, const VisionSource& next, bool explores) {
  if (sight != next) {
    // Add the new area first, so that tiles which stay in sight are not copied to memory again.
    watch(game, next, 1, explores ? MapMemoryUpdate::all_tiles : MapMemoryUpdate::known_tiles);
    watch(game, std::exchange(sight, next), -1, MapMemoryUpdate::known_tiles);
  }
}

void refresh_sight(Game& game, UnitId unit) {
  const Unit& facts = game.unit(unit);
  Context context = game.world.context(facts.owner, facts.tile, facts.type);
  if (game.rules().action_rules.effects_see_the_actor) {
    context.unit = unit;
    context.city = {};
  }
  context.vision_layer = VisionLayer::main;
  const int radius_sq = std::max(0, game.world.type_of(unit).vision_radius_sq +
                                        game.effect(EffectType::unit_vision_radius_sq, context));
  change_sight(game, game.data(unit).sight,
               {facts.owner, facts.tile, radius_sq, std::min(radius_sq, stealth_radius_sq)}, true);
}

void refresh_sight(Game& game, CityId city) {
  Context context = game.world.context(city);
  context.vision_layer = VisionLayer::main;
  const int radius_sq = std::max(0, game.effect(EffectType::city_vision_radius_sq, context));
  change_sight(game, game.data(city).sight,
               {context.player, context.tile, radius_sq, stealth_radius_sq},
               game.rules().city.vision_reveals_tiles);
}

void shift_territory_sight(Game& game, TileId tile, PlayerId before, PlayerId after) {
  watch_territory(game, after, tile, 1, MapMemoryUpdate::known_tiles);
  watch_territory(game, before, tile, -1, MapMemoryUpdate::known_tiles);
}

void set_shared_vision(Game& game, PlayerId from, PlayerId to, bool shared) {
  remember_all_in_sight(game);
  game.world.details(from, to).gives_vision = shared;
  recount_watchers(game);
  remember_all_in_sight(game);
  if (shared) {
    for (const PlayerId viewer : game.vision_receivers[to]) {
      for (const TileId tile : game.grid().tiles()) {
        share_tile(game, from, viewer, tile);
      }
    }
  }
}

void set_territory_sight(Game& game, PlayerId player, bool sees_territory) {
  if (game.data(player).sees_territory != sees_territory) {
    remember_all_in_sight(game);
    game.data(player).sees_territory = sees_territory;
    recount_watchers(game);
    remember_all_in_sight(game);
  }
}

void recount_watchers(Game& game) {
  for (const PlayerId player : game.world.players()) {
    game.vision_receivers.grow_to(player) = vision_receivers_of(game, player);
    MapMemory::for_each(game.data(player).map, [](TileId /*tile*/, KnownTile& tile_record) {
      tile_record.watchers = 0;
      tile_record.stealth_watchers = 0;
      tile_record.subsurface_watchers = 0;
    });
  }
  for (const PlayerId player : game.world.players()) {
    for (const UnitId unit : game.player(player).units) {
      watch(game, game.data(unit).sight, 1, MapMemoryUpdate::none);
    }
    for (const CityId city : game.player(player).cities) {
      watch(game, game.data(city).sight, 1, MapMemoryUpdate::none);
    }
  }
  for (const VisionSource& base : game.state.base_vision) {
    watch(game, base, 1, MapMemoryUpdate::none);
  }
  for (const TileId tile : game.grid().tiles()) {
    watch_territory(game, game.tile(tile).owner, tile, 1, MapMemoryUpdate::none);
  }
}

}  // namespace civrules::game
