#pragma once

#include <string>
#include <vector>

#include "console/layout.hpp"
#include "game/view.hpp"

namespace civrules::console {

struct MapPicture {
  struct Key {
    std::string symbol;
    Look look;
    std::string meaning;
  };

  /// The first line and the first columns give the coordinates.
  std::vector<Line> lines;
  /// For the symbols that it shows: those of other players first.
  std::vector<Key> legend;
};

char symbol_of(const Terrain& terrain);
/// For text on a ground of 0xRRGGBB.
Look look_on(std::uint32_t rgb);
Look look_of_player(const game::View& view, PlayerId player);

/// What the player knows around `centre`, laid out so that a tile's neighbours lie in the direction
/// of their bearings. `focus` is one of the player's units, or nothing.
MapPicture draw_map(const game::View& view, TileId centre, UnitId focus, ScreenSize size);

}  // namespace civrules::console
