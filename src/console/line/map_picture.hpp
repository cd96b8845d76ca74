#pragma once

#include <vector>

#include "console/text/legend.hpp"
#include "game/view.hpp"

namespace civrules::console {

/// A part of the map drawn as text, with its legend.
struct MapPicture {
  /// The first line and the first columns give the coordinates.
  std::vector<StyledLine> lines;
  /// The symbols that appear in the picture, those of other players first.
  std::vector<LegendEntry> legend;
};

char symbol_of(const Terrain& terrain);
/// A readable style for text on the background colour 0xRRGGBB.
TextStyle style_on(std::uint32_t rgb);
TextStyle style_of_player(const game::View& view, PlayerId player);

/// Draws what the player knows around `centre`, so that a tile's neighbours lie in the directions
/// that name them. `focus` is one of the player's units, or null.
MapPicture draw_map(const game::View& view, TileId centre, UnitId focus, ScreenSize size);

}  // namespace civrules::console
