#pragma once

#include <optional>
#include <vector>

#include "game/game.hpp"

// Which tiles the citizens work, and who is a specialist.

namespace civrules::game {

/// The widest that a city's work area gets, as in Freeciv.
inline constexpr int max_city_radius_sq = 26;

/// Places every citizen anew, to make the most of the weighted surpluses while keeping order and
/// feeding the city.
void arrange_workers(Game& game, CityId city, const std::optional<Outputs>& weights = {});
/// Makes the tile's worker a specialist until its city is arranged at the end of the command.
void evict_worker(Game& game, TileId tile);
/// Evicts the tile's worker if the tile can no longer be worked.
void review_worker(Game& game, TileId tile);
/// Brings the city's radius, sight and workers up to date with the rules.
void refresh_city(Game& game, CityId city);

/// The squared radius that the effects give the city. It stays if that covers the same tiles.
int radius_by_rules(const Game& game, CityId city);
/// Evicts the workers beyond it.
void set_radius(Game& game, CityId city, int radius_sq);
/// Without the centre.
std::vector<TileId> worked_tiles(const Game& game, CityId city);
bool may_employ(const Game& game, CityId city, SpecialistId specialist);

}  // namespace civrules::game
