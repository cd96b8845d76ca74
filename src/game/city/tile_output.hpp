#pragma once

#include <vector>

#include "game/observer.hpp"

namespace civrules::game {

/// For ranking only: no rule reads it.
inline int weigh(const Outputs& amounts, const Outputs& weights) {
  std::int64_t total = 0;
  for (const Output output : all_outputs) {
    total += std::int64_t{amounts[output]} * weights[output];
  }
  return static_cast<int>(std::clamp<std::int64_t>(total, -max_amount, max_amount));
}

/// Works out what known tiles yield to one city, or to none.
class TileValuer {
 public:
  TileValuer(const Observer& observer, CityId city);
  /// Without a city. `player` may be nothing too.
  TileValuer(const Observer& observer, PlayerId player) : observer_(observer), player_(player) {}

  Outputs operator()(TileId tile) const;

 private:
  int with_effects(int amount, const Context& context) const;

  Observer observer_;
  PlayerId player_;
  CityId city_;
  /// It follows last turn's mood, not the present one.
  bool festive_ = false;
};

/// What the terrain, its resource and its roads yield, before any effect.
Outputs natural_output(const Game& game, const Ground& ground, Outputs improvement = {});

/// Whether the city could work the tile, if no other citizen of its own did.
bool can_work(const Observer& observer, CityId city, TileId tile);
/// The same, for a tile that is known to be one of the city's.
bool can_work_within_radius(const Observer& observer, CityId city, TileId tile);
/// Each tile of the radius once, the centre first.
std::vector<TileId> city_tiles(const Game& game, CityId city);

}  // namespace civrules::game
