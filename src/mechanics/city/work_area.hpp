#pragma once

#include <vector>

#include "mechanics/fog/observer.hpp"

// Which tiles a city's citizens can work, and which specialists they can be.

namespace civrules {

/// The widest that a city's work area gets, as in Freeciv.
inline constexpr int max_city_radius_sq = 26;

/// The squared radius that the effects give the city; or its present one, if that covers the same
/// tiles.
int radius_by_rules(const GameFacts& game, CityId city);
/// Whether the tile is within the widest work area that any city could have. A city on the tile
/// itself counts only `with_centre`.
bool is_near_any_city(const GameFacts& game, TileId tile, bool with_centre);
/// Each tile within the squared radius once, even where the map wraps, the centre first.
std::vector<TileId> distinct_tiles_within(const MapGrid& grid, TileId centre, int radius_sq);
/// The same for the city's radius.
std::vector<TileId> city_tiles(const GameFacts& game, CityId city);
/// The tiles that the city's citizens work, without the centre.
std::vector<TileId> worked_tiles(const GameFacts& game, CityId city);

/// Whether the city could work the tile, if no other citizen of its own did.
bool can_work(const FogObserver& observer, CityId city, TileId tile);
/// The same as can_work(), for a tile that is known to be within the city's radius.
bool can_work_within_radius(const FogObserver& observer, CityId city, TileId tile);
/// Whether the city meets the specialist's requirements. The default specialist is always allowed.
bool may_employ(const GameFacts& game, CityId city, SpecialistId specialist);

}  // namespace civrules
