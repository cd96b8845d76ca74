#pragma once

#include <array>
#include <charconv>

#include <fmt/core.h>

#include "import/save_reader.hpp"

// Reads the map layers of a Freeciv save. A layer has a value for each tile, and is stored as one
// string for each row of the map.

namespace civrules::import {

/// Calls `visit(tile, cell)`. `cells_of` cuts a row into cells.
void for_each_cell(SaveReader& save, const syntax::Section& section, std::string_view layer,
                   auto cells_of, auto visit) {
  const MapGrid& grid = save.world.grid();
  for (int y = 0; y < grid.height() && !save.failed(); ++y) {
    const std::string key = fmt::format("{}{:04}", layer, y);
    const auto cells = cells_of(save.string(section, key));
    if (std::ssize(cells) < grid.width()) {
      save.missing(section.span, fmt::format("a part of \"{}\"", key));
    }
    for (int x = 0; x < grid.width() && !save.failed(); ++x) {
      visit(grid.tile_at({x, y}), cells[x]);
    }
  }
}

void for_each_character(SaveReader& save, const syntax::Section& section, std::string_view layer,
                        auto visit) {
  for_each_cell(
      save, section, layer, [](std::string_view row) { return row; }, visit);
}

/// Calls `visit(tile, number)` for a layer of comma-separated numbers, except where it has "-".
void for_each_number(SaveReader& save, const syntax::Section& section, std::string_view layer,
                     auto visit) {
  for_each_cell(
      save, section, layer, [](std::string_view row) { return split(row, ','); },
      [&](TileId tile, std::string_view cell) {
        const std::int64_t number = parse_integer(trim(cell)).value_or(-1);
        if (number >= 0 && number <= limits::map_tiles) {
          visit(tile, number);
        }
      });
}

/// Calls `visit(tile, index)` for each set bit in a layer of hex digits. Such a layer covers four
/// members of a list, starting at index `first`.
void for_each_bit(SaveReader& save, const syntax::Section& section, std::string_view family,
                  std::size_t first, auto visit) {
  for_each_character(save, section, fmt::format("{}{:02}_", family, first / 4),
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

/// Calls `visit(tile, extra)` for each extra in a family of such layers.
void for_each_extra(SaveReader& save, const syntax::Section& section, std::string_view family,
                    auto visit) {
  const std::vector<ExtraId>& extras = save.numbering.extras;
  for (std::size_t first = 0; first < extras.size(); first += 4) {
    for_each_bit(save, section, family, first, [&](TileId tile, std::size_t index) {
      if (index < extras.size() && extras[index]) {
        visit(tile, extras[index]);
      }
    });
  }
}

/// Calls `visit(tile, terrain)`. `terrain` is nothing where the character stands for no terrain.
void for_each_terrain(SaveReader& save, const syntax::Section& section, std::string_view layer,
                      auto visit) {
  std::array<const syntax::EntryValue*, 256> names{};
  for (const syntax::EntrySet& row : save.section("savefile").rows("terrident")) {
    const std::string_view identifier = save.string(row, "identifier");
    if (const syntax::SectionEntry* name = row.find("name");
        name != nullptr && !identifier.empty()) {
      names[static_cast<unsigned char>(identifier.front())] = &name->value();
    }
  }
  std::array<TerrainId, 256> terrains;
  for_each_character(save, section, layer, [&](TileId tile, char identifier) {
    const auto index = static_cast<unsigned char>(identifier);
    if (names[index] != nullptr && !terrains[index]) {
      terrains[index] = save.resolve(save.rules.terrains, *names[index], "terrain");
    }
    visit(tile, terrains[index]);
  });
}

}  // namespace civrules::import
