#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "game/game.hpp"
#include "mechanics/caps.hpp"

// Which tiles the citizens work, and who is a specialist.

namespace civrules::game {

/// The weighted sum of the amounts, for ranking tiles and arrangements. No rule reads it.
inline int weigh(const OutputAmounts& amounts, const OutputAmounts& weights) {
  std::int64_t total = 0;
  for (const OutputType output : all_outputs) {
    total += std::int64_t{amounts[output]} * weights[output];
  }
  return static_cast<int>(std::clamp<std::int64_t>(total, -max_amount, max_amount));
}

/// Reassigns every citizen to maximise the weighted surpluses, while avoiding disorder and
/// starvation.
void arrange_workers(Game& game, CityId city, const std::optional<OutputAmounts>& weights = {});
/// Makes the tile's worker a specialist until its city is arranged at the end of the command.
void evict_worker(Game& game, TileId tile);
/// Evicts the tile's worker if the tile can no longer be worked.
void review_worker(Game& game, TileId tile);
/// Does that for every tile that the player's cities work.
void review_workers(Game& game, PlayerId player);
/// Evicts the city's workers from the tiles for which Tile_Workable no longer holds.
void evict_from_unworkable_tiles(Game& game, CityId city);
/// Brings the city's radius and sight up to date. Its workers move only if the radius changes.
void refresh_radius_and_sight(Game& game, CityId city);
/// Brings the city's radius, sight and workers up to date with the rules.
void refresh_city(Game& game, CityId city);

/// Sets the city's squared radius, and evicts the workers beyond it.
void set_radius(Game& game, CityId city, int radius_sq);

}  // namespace civrules::game
