#pragma once

#include "mechanics/fog/observer.hpp"

namespace civrules {

/// Computes what tiles yield to one city, or to a player with no city there.
class TileOutputCalculator {
 public:
  TileOutputCalculator(const FogObserver& observer, CityId city);
  /// For output without a city. `player` may be nothing too.
  TileOutputCalculator(const FogObserver& observer, PlayerId player)
      : observer_(observer), player_(player) {}

  /// The observer must know the tile.
  OutputAmounts operator()(TileId tile) const;

 private:
  int with_effects(int amount, const Context& context) const;

  FogObserver observer_;
  PlayerId player_;
  CityId city_;
  /// Whether tiles get the celebration bonus. That follows last turn's mood, not the present one.
  bool celebrating_ = false;
};

/// What the terrain, its resource and its roads yield, before any effect. `improvement` is what
/// irrigation and mines add.
OutputAmounts natural_output(const GameFacts& game, const TerrainWithExtras& ground,
                             OutputAmounts improvement = {});

}  // namespace civrules
