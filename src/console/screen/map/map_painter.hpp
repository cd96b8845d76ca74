#pragma once

#include <map>
#include <vector>

#include "console/screen/map/map_viewport.hpp"
#include "console/screen/screen_context.hpp"
#include "console/text/legend.hpp"

namespace civrules::console {

/// What is drawn on the map besides the game itself.
struct MapOverlay {
  /// The first is the unit in focus.
  std::vector<UnitId> selected;
  TileId cursor;
  /// Up to four characters for a tile. They replace a unit or a city only if `hides_pieces`.
  std::map<TileId, StyledLine> marks;
  bool hides_pieces = false;
};

/// Draws what the player knows. Returns the symbols that it used, those of rivals first.
std::vector<LegendEntry> paint_map(const ScreenContext& screen, const MapViewport& viewport,
                                   const MapOverlay& overlay, Canvas& canvas);

/// Such as "(Wa)". The brackets say whether it is the player's, an enemy's or another's.
StyledLine unit_symbol(const ScreenContext& screen, UnitTypeId type, PlayerId owner);
/// The nation's letter, in its colours.
StyledLine nation_symbol(const ScreenContext& screen, PlayerId player);

}  // namespace civrules::console
