// The [map] section.

#include <algorithm>

#include <fmt/core.h>

#include "game/map/generator.hpp"
#include "game/map/vision.hpp"
#include "import/map_layers.hpp"

namespace civrules::import {
namespace {

void read_terrains(SaveReader& save) {
  const syntax::Section& map = save.section("map");
  for_each_terrain(save, map, "t", [&](TileId tile, TerrainId terrain) {
    if (terrain) {
      save.world.set_terrain(tile, terrain);
    } else {
      const auto [x, y] = save.world.grid().position(tile);
      save.missing(map.span, fmt::format("a terrain for the tile {},{}", x, y));
    }
  });
}

void read_extras(SaveReader& save, bool with_huts) {
  for_each_extra(save, save.section("map"), "e", [&](TileId tile, ExtraId extra) {
    if (with_huts || !save.rules.extras[extra].causes.contains(ExtraCause::hut)) {
      save.world.set_extra(tile, extra, true);
    }
  });
}

void read_placements(SaveReader& save) {
  const syntax::Section& map = save.section("map");
  if (map.peek("placing0000") == nullptr) {
    return;
  }
  IdVector<TileId, int> turns(save.world.facts().tiles.size());
  for_each_number(save, map, "infra_turns",
                  [&](TileId tile, std::int64_t left) { turns[tile] = static_cast<int>(left); });
  const std::vector<ExtraId>& extras = save.numbering.extras;
  for_each_number(save, map, "placing", [&](TileId tile, std::size_t index) {
    if (index < extras.size() && extras[index]) {
      save.game.state.placements.push_back({tile, extras[index], std::max(turns[tile], 1)});
    }
  });
}

void read_known_tiles(SaveReader& save) {
  const syntax::Section& map = save.section("map");
  for (std::size_t first = 0; first < save.world.facts().players.size(); first += 4) {
    if (map.peek(fmt::format("k{:02}_0000", first / 4)) == nullptr) {
      continue;
    }
    for_each_bit(save, map, "k", first, [&](TileId tile, std::size_t number) {
      if (save.world.has(PlayerId(number))) {
        game::reveal(save.game, PlayerId(number), tile);
      }
    });
  }
}

}  // namespace

bool read_map(SaveReader& save) {
  const syntax::Section* map = save.find("map");
  const Settings& settings = save.world.settings();
  const bool is_to_be_generated =
      map == nullptr && !SaveReader::flag(save.section("game"), "save_players", true);
  if (is_to_be_generated) {
    return false;
  }
  const int width = settings[Setting::xsize];
  const int height = settings[Setting::ysize];
  if (width * height > limits::map_tiles) {
    save.report.error(code::limit_exceeded, save.section("settings").span,
                      "a map of {}x{} is over the limit of {} tiles", width, height,
                      limits::map_tiles);
    return false;
  }
  game::make_map(save.game, MapGrid(width, height, settings.topology()), TerrainId(0));
  const bool has_huts = SaveReader::flag(save.section("map"), "have_huts", true);
  read_terrains(save);
  read_extras(save, has_huts);
  if (save.failed()) {
    return false;
  }
  if (!SaveReader::flag(*map, "have_resources", true)) {
    game::scatter_resources(save.game);
  }
  if (!has_huts) {
    game::scatter_huts(save.game);
  }
  return true;
}

std::vector<game::StartPosition> read_start_positions(SaveReader& save) {
  std::vector<game::StartPosition> positions;
  for (const syntax::EntrySet& row : save.section("map").rows("startpos")) {
    game::StartPosition position{
        save.world.grid().tile_at({save.number(row, "x"), save.number(row, "y")})};
    const std::vector<std::string_view> listed = split(row.string("nations").value_or(""), '#');
    for (const NationId nation : save.rules.nations.ids()) {
      const bool is_listed = std::ranges::any_of(listed, [&](std::string_view name) {
        return same_name(name, save.rules.nations[nation].name);
      });
      if (is_listed != SaveReader::flag(row, "exclude")) {
        position.nations.push_back(nation);
      }
    }
    if (position.tile) {
      positions.push_back(std::move(position));
    }
  }
  return positions;
}

void read_territory(SaveReader& save) {
  World& world = save.world;
  const syntax::Section& map = save.section("map");
  const auto player = [&](std::int64_t number) {
    return world.has(PlayerId(number)) ? PlayerId(number) : PlayerId();
  };
  for_each_number(save, map, "owner", [&](TileId tile, std::int64_t number) {
    world.details(tile).owner = player(number);
  });
  for_each_number(save, map, "eowner", [&](TileId tile, std::int64_t number) {
    world.details(tile).extras_owner = player(number);
  });
  for_each_number(save, map, "source", [&](TileId tile, std::int64_t index) {
    save.game.state.claims[tile] = save.game.has(TileId(index)) ? TileId(index) : TileId();
  });
  for_each_number(save, map, "worked", [&](TileId tile, std::int64_t id) {
    world.details(tile).worked_by = CityId(id);
  });
  read_placements(save);
  read_known_tiles(save);
}

}  // namespace civrules::import
