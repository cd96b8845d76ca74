// The map: tiles, directions, extras and what players know of them.

#include <cmath>
#include <tuple>

#include "base/copy_of.hpp"
#include "game/action/partisans.hpp"
#include "game/map/climate.hpp"
#include "game/map/labels.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/map/vision.hpp"
#include "game/player/barbarians.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/unit/movement.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

int map_x(const Game& game, TileId tile) {
  const auto [x, y] = game.grid().position(tile);
  return game.grid().is_skewed() ? x + (y + y % 2) / 2 : x;
}

int map_y(const Game& game, TileId tile) {
  const int y = game.grid().position(tile).y;
  return game.grid().is_skewed() ? y - map_x(game, tile) + game.grid().width() : y;
}

/// By distance, then by offset.
std::vector<TileId> tiles_within(ApiCall& call, TileId centre, int steps) {
  const MapGrid& grid = call.game.grid();
  if (steps <= MapGrid::max_area_radius && 2 * steps < std::min(grid.width(), grid.height() / 2)) {
    return copy_of(grid.within(centre, steps));
  }
  call.cost = std::int64_t{10} * grid.size();
  std::vector<TileId> tiles = copy_of(grid.tiles());
  std::erase_if(tiles, [&](TileId tile) { return grid.step_distance(centre, tile) > steps; });
  std::ranges::sort(tiles, {}, [&](TileId tile) {
    const MapOffset offset = grid.offset(centre, tile);
    return std::tuple(grid.step_distance(offset), offset.dx, offset.dy);
  });
  return tiles;
}

void add_position_queries(ApiFunctions& api) {
  api.query("Tile.nat_x",
            [](const Game& game, TileId tile) { return game.grid().position(tile).x; });
  api.query("Tile.nat_y",
            [](const Game& game, TileId tile) { return game.grid().position(tile).y; });
  api.query("Tile.x", map_x);
  api.query("Tile.y", map_y);
  api.query("Tile:sq_distance", [](const Game& game, TileId a, TileId b) {
    return game.grid().squared_distance(a, b);
  });
  api.query("Tile:square_iterate", [](ApiCall& call, TileId centre, int steps) {
    // Freeciv yields the centre even for a negative radius.
    return objects_of(tiles_within(call, centre, std::max(steps, 0)));
  });
  api.query("Tile:circle_iterate", [](ApiCall& call, TileId centre, int radius_sq) {
    std::vector<TileId> tiles =
        tiles_within(call, centre, static_cast<int>(std::sqrt(std::max(radius_sq, 0))));
    std::erase_if(tiles, [&](TileId tile) {
      return call.game.grid().squared_distance(centre, tile) > radius_sq;
    });
    return objects_of(tiles);
  });
}

/// The next direction of the map, clockwise for a `Turn` of 1.
template <int Turn>
Direction turned(const Game& game, Direction from) {
  auto at = std::ranges::find(clockwise, from) - clockwise.begin();
  for (std::size_t step = 0; step < clockwise.size(); ++step) {
    at = (at + Turn + std::ssize(clockwise)) % std::ssize(clockwise);
    if (std::ranges::count(game.grid().directions(), clockwise[static_cast<std::size_t>(at)]) > 0) {
      break;
    }
  }
  return clockwise[static_cast<std::size_t>(at)];
}

Direction reversed(const Game& /*game*/, Direction from) {
  return static_cast<Direction>(index_of(Direction::south_east) - index_of(from));
}

void add_direction_functions(ApiFunctions& api) {
  for (const std::string_view holder : {"direction", "Direction"}) {
    api.query(fmt::format("{}.next_cw", holder), turned<1>);
    api.query(fmt::format("{}.next_ccw", holder), turned<-1>);
    api.query(fmt::format("{}.opposite", holder), reversed);
  }
  api.query("Direction.cardinal", [](const Game& game, Direction direction) {
    return game.grid().is_cardinal(direction);
  });
}

/// With no name, any extra will do.
bool has_extra_of(const Game& game, TileId tile, std::optional<std::string_view> name,
                  std::optional<ExtraCause> cause) {
  const ExtraId named = name ? game.rules().extras.find(*name) : ExtraId();
  return std::ranges::any_of(game.world.ground(tile).extras, [&](ExtraId extra) {
    return (!name || extra == named) &&
           (!cause || game.rules().extras[extra].causes.contains(*cause));
  });
}

PlayerId extra_owner(const Game& game, TileId tile, std::optional<std::string_view> name) {
  if (name && !game.rules().extras.find(*name)) {
    throw ApiError("there is no extra \"{}\"", *name);
  }
  return has_extra_of(game, tile, name, {}) ? game.tile(tile).extras_owner : PlayerId();
}

void add_content_queries(ApiFunctions& api) {
  using Name = std::optional<std::string_view>;
  api.query("Tile.terrain",
            [](const Game& game, TileId tile) { return game.world.ground(tile).terrain; });
  api.query("Tile.owner", [](const Game& game, TileId tile) { return game.tile(tile).owner; });
  api.query("Tile.continent",
            [](const Game& game, TileId tile) { return game.world.regions().number(tile); });
  api.query("Tile:city", [](const Game& game, TileId tile) { return game.tile(tile).city; });
  api.query("Tile:num_units",
            [](const Game& game, TileId tile) { return game.tile(tile).units.size(); });
  api.query("Tile:units_iterate",
            [](const Game& game, TileId tile) { return objects_of(game.tile(tile).units); });
  api.query("Tile:has_extra", [](const Game& game, TileId tile, Name name) {
    return has_extra_of(game, tile, name, {});
  });
  api.query("Tile:has_base", [](const Game& game, TileId tile, Name name) {
    return has_extra_of(game, tile, name, ExtraCause::base);
  });
  api.query("Tile:has_road", [](const Game& game, TileId tile, Name name) {
    return has_extra_of(game, tile, name, ExtraCause::road);
  });
  api.query("Tile:extra_owner", extra_owner);
  api.query("Tile:primary_resource_name", [](const Game& game, TileId tile) {
    const ExtraId resource = game.tile(tile).resource;
    return resource ? Name(game.rules().extras[resource].name) : std::nullopt;
  });
  api.query("Tile:is_enemy", [](const Game& game, TileId tile, PlayerId player) {
    return !is_friendly(game, player, tile);
  });
  for (const char* name :
       {"Tile:city_exists_within_max_city_map", "Tile:city_exists_within_city_radius"}) {
    api.query(name, is_near_any_city);
  }
  api.query("Tile:known", [](const Game& game, TileId tile, PlayerId player) {
    return knows(game, player, tile);
  });
  api.query("Tile:seen", [](const Game& game, TileId tile, PlayerId player) {
    return sees(game, player, tile);
  });
}

bool set_terrain(ApiCall& call, TileId tile, TerrainId terrain) {
  Game& game = call.game;
  if (game.world.ground(tile).terrain == terrain || game::would_destroy_city(game, tile, terrain)) {
    return false;
  }
  if (!call.must_wait()) {
    change_terrain(game, tile, terrain);
  }
  return true;
}

void create_extra(Game& game, TileId tile, std::string_view name, PlayerId owner) {
  if (const ExtraId extra = game.rules().extras.find(name)) {
    add_extra(game, tile, extra, owner && can_receive(game, owner) ? owner : PlayerId());
  }
}

bool hide_tile(Game& game, TileId tile, PlayerId player) {
  const auto is_with_player = [&](const TradeRoute& route) {
    return game.city(route.partner).owner == player;
  };
  const CityId city = game.tile(tile).city;
  if (game.data(player).map[tile].watchers > 0 || sees(game, player, tile) ||
      (city && std::ranges::any_of(game.city(city).routes, is_with_player))) {
    return false;
  }
  forget_tile(game, player, tile);
  return true;
}

void add_tile_edits(ApiFunctions& api) {
  api.edit("edit.change_terrain", set_terrain);
  for (const char* name :
       {"edit.create_owned_extra", "edit.create_extra", "edit.create_base", "edit.create_road"}) {
    api.edit(name, create_extra);
  }
  api.edit("edit.remove_extra", [](Game& game, TileId tile, std::string_view name) {
    if (const ExtraId extra = game.rules().extras.find(name);
        extra && game.world.has_extra(tile, extra)) {
      remove_extra(game, tile, extra);
    }
  });
  api.edit("edit.tile_primary_resource_set", [](Game& game, TileId tile, std::string_view name) {
    const ExtraId extra = game.rules().extras.find(name);
    if (extra && game.rules().extras[extra].resource) {
      add_extra(game, tile, extra);
    } else if (name.empty() && game.tile(tile).resource) {
      remove_extra(game, tile, game.tile(tile).resource);
    }
  });
  api.edit("edit.tile_set_label", game::set_label);
  api.edit("edit.tile_show",
           [](Game& game, TileId tile, PlayerId player) { reveal(game, player, tile); });
  api.edit("edit.tile_hide", hide_tile);
}

void place_partisans(ApiCall& call, TileId tile, PlayerId player, int count, int radius_sq) {
  Game& game = call.game;
  if (radius_sq < 0) {
    throw ApiError("the radius must not be negative");
  }
  if (types_with(game.rules(), UnitRole::partisan).empty()) {
    throw ApiError("no unit type has the role Partisan");
  }
  if (can_receive(game, player)) {
    radius_sq = std::min(radius_sq, MapGrid::max_area_radius_sq);
    const int raised =
        raise_partisans(game, player, tile, count, radius_sq, game.scripts.state->random);
    call.cost = std::int64_t{10} * (raised + 1) * game.grid().area_of(radius_sq);
  }
}

/// Returns whether the units on the tile live.
bool unleash(ApiCall& call, TileId tile) {
  Game& game = call.game;
  if (call.must_wait()) {
    return true;
  }
  const std::vector<UnitId> victims = game.tile(tile).units;
  const bool has_risen = unleash_barbarians(game, tile, game.scripts.state->random);
  if (!has_risen &&
      game.settings().choice<BarbarianRate>(Setting::barbarians) == BarbarianRate::disabled) {
    kill_units_by_barbarians(game, tile, {});
  }
  return has_risen &&
         std::ranges::all_of(victims, [&](UnitId each) { return game.world.has(each); });
}

void change_climate(ApiCall& call, int kind, int tiles) {
  if ((kind != 0 && kind != 1) || tiles <= 0) {
    throw ApiError("it takes edit.GLOBAL_WARMING or edit.NUCLEAR_WINTER, and a number above 0");
  }
  if (!call.must_wait()) {
    call.cost = std::int64_t{100} * call.game.grid().size();
    force_climate_change(call.game, kind == 0, tiles);
  }
}

}  // namespace

void add_tile_functions(ApiFunctions& api) {
  add_position_queries(api);
  add_direction_functions(api);
  add_content_queries(api);
  add_tile_edits(api);
  api.edit("edit.place_partisans", place_partisans);
  api.edit("edit.unleash_barbarians", unleash);
  api.edit("edit.climate_change", change_climate);
  api.query("edit.GLOBAL_WARMING", [](const Game&) { return 0; });
  api.query("edit.NUCLEAR_WINTER", [](const Game&) { return 1; });
}

}  // namespace civrules::script
