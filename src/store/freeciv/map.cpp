// The [map] section: a layer is one entry for each row of tiles.

#include <algorithm>
#include <array>
#include <charconv>

#include "game/map/generator.hpp"
#include "game/map/vision.hpp"
#include "store/freeciv/reader.hpp"

namespace civrules::store {
namespace {

/// The entry for one row of a layer, if it has a cell for each tile.
template <class Split>
auto read_row(Reader& save, const syntax::Section& map, std::string_view layer, int y,
              Split cells_of) {
  const std::string key = fmt::format("{}{:04}", layer, y);
  auto cells = cells_of(save.string(map, key));
  if (std::ssize(cells) < save.world.grid().width()) {
    save.missing(map.span, fmt::format("a part of \"{}\"", key));
  }
  return cells;
}

template <class Split>
void for_each_cell(Reader& save, std::string_view layer, Split cells_of, auto visit) {
  const syntax::Section& map = save.section("map");
  const Grid& grid = save.world.grid();
  for (int y = 0; y < grid.height() && !save.failed(); ++y) {
    const auto cells = read_row(save, map, layer, y, cells_of);
    for (int x = 0; x < grid.width() && !save.failed(); ++x) {
      visit(grid.tile_at({x, y}), cells[x]);
    }
  }
}

void for_each_character(Reader& save, std::string_view layer, auto visit) {
  for_each_cell(
      save, layer, [](std::string_view row) { return row; }, visit);
}

/// A layer of numbers between commas, with "-" for none. Those are passed over.
void for_each_number(Reader& save, std::string_view layer, auto visit) {
  for_each_cell(
      save, layer, [](std::string_view row) { return split(row, ','); },
      [&](TileId tile, std::string_view cell) {
        const std::int64_t number = parse_integer(trim(cell)).value_or(-1);
        if (number >= 0 && number <= limits::map_tiles) {
          visit(tile, number);
        }
      });
}

/// A layer of hex digits holds four members of a list; `first` is the first of them.
void for_each_bit(Reader& save, char family, std::size_t first, auto visit) {
  for_each_character(save, fmt::format("{}{:02}_", family, first / 4),
                     [&](TileId tile, char digit) {
                       unsigned bits = 0;
                       std::from_chars(&digit, &digit + 1, bits, 16);
                       for (std::size_t bit = 0; bit < 4; ++bit) {
                         if ((bits >> bit & 1U) != 0) {
                           visit(tile, first + bit);
                         }
                       }
                     });
}

void read_terrains(Reader& save) {
  std::array<const syntax::Value*, 256> names{};
  for (const syntax::Record& row : save.section("savefile").rows("terrident")) {
    const std::string_view identifier = save.string(row, "identifier");
    if (const syntax::Entry* name = row.find("name"); name != nullptr && !identifier.empty()) {
      names[static_cast<unsigned char>(identifier.front())] = &name->value();
    }
  }
  std::array<TerrainId, 256> terrains;
  for_each_character(save, "t", [&](TileId tile, char identifier) {
    const auto index = static_cast<unsigned char>(identifier);
    if (names[index] == nullptr) {
      save.missing(save.section("map").span,
                   fmt::format("a terrain for the character '{}'", identifier));
    } else if (!terrains[index]) {
      terrains[index] = save.resolve(save.rules.terrains, *names[index], "terrain");
    }
    if (terrains[index]) {
      save.world.set_terrain(tile, terrains[index]);
    }
  });
}

void read_extras(Reader& save, bool with_huts) {
  const std::vector<ExtraId>& extras = save.numbering.extras;
  for (std::size_t first = 0; first < extras.size(); first += 4) {
    for_each_bit(save, 'e', first, [&](TileId tile, std::size_t index) {
      const ExtraId extra = index < extras.size() ? extras[index] : ExtraId();
      if (extra && (with_huts || !save.rules.extras[extra].causes.contains(ExtraCause::hut))) {
        save.world.set_extra(tile, extra, true);
      }
    });
  }
}

void read_known_tiles(Reader& save) {
  const syntax::Section& map = save.section("map");
  for (std::size_t first = 0; first < save.world.facts().players.size(); first += 4) {
    if (map.peek(fmt::format("k{:02}_0000", first / 4)) == nullptr) {
      continue;
    }
    for_each_bit(save, 'k', first, [&](TileId tile, std::size_t number) {
      if (save.world.has(PlayerId(number))) {
        game::reveal(save.game, PlayerId(number), tile);
      }
    });
  }
}

}  // namespace

bool read_map(Reader& save) {
  const syntax::Section* map = save.find("map");
  const Settings& settings = save.world.settings();
  const bool is_to_be_generated =
      map == nullptr && !Reader::flag(save.section("game"), "save_players", true);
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
  game::make_map(save.game, Grid(width, height, settings.topology()), TerrainId(0));
  const bool has_huts = Reader::flag(save.section("map"), "have_huts", true);
  read_terrains(save);
  read_extras(save, has_huts);
  if (save.failed()) {
    return false;
  }
  if (!Reader::flag(*map, "have_resources", true)) {
    game::scatter_resources(save.game);
  }
  if (!has_huts) {
    game::scatter_huts(save.game);
  }
  return true;
}

std::vector<game::StartPosition> read_start_positions(Reader& save) {
  std::vector<game::StartPosition> positions;
  for (const syntax::Record& row : save.section("map").rows("startpos")) {
    game::StartPosition position{
        save.world.grid().tile_at({save.number(row, "x"), save.number(row, "y")})};
    const std::vector<std::string_view> listed = split(row.string("nations").value_or(""), '#');
    for (const NationId nation : save.rules.nations.ids()) {
      const bool is_listed = std::ranges::any_of(listed, [&](std::string_view name) {
        return same_name(name, save.rules.nations[nation].name);
      });
      if (is_listed != Reader::flag(row, "exclude")) {
        position.nations.push_back(nation);
      }
    }
    if (position.tile) {
      positions.push_back(std::move(position));
    }
  }
  return positions;
}

void read_territory(Reader& save) {
  World& world = save.world;
  const auto player = [&](std::int64_t number) {
    return world.has(PlayerId(number)) ? PlayerId(number) : PlayerId();
  };
  for_each_number(save, "owner", [&](TileId tile, std::int64_t number) {
    world.details(tile).owner = player(number);
  });
  for_each_number(save, "eowner", [&](TileId tile, std::int64_t number) {
    world.details(tile).extras_owner = player(number);
  });
  for_each_number(save, "source", [&](TileId tile, std::int64_t index) {
    save.game.state.claims[tile] = save.game.has(TileId(index)) ? TileId(index) : TileId();
  });
  for_each_number(save, "worked", [&](TileId tile, std::int64_t id) {
    world.details(tile).worked_by = CityId(id);
  });
  read_known_tiles(save);
}

}  // namespace civrules::store
