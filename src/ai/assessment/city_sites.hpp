#pragma once

#include <cstdint>

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Rates tiles as sites for new cities. One instance is reused from turn to turn, to avoid
/// allocations.
class CitySiteEvaluator {
 public:
  /// A site with nothing but the best plain terrain around it is worth 1, and few are worth more
  /// than this.
  static constexpr double excellent = 1.2;

  /// Clears the cached ratings and the claims, and rates for this player from now on.
  void reset(const ActingPlayer& player);

  /// The tile's rating, or 0 if no city should stand there.
  double worth(TileId tile);
  /// Keeps other founders away from a site.
  void claim(TileId tile);
  /// How many tiles within a founder's walk would make a site, up to `enough`.
  int count_near(TileId from, int enough) { return count(from, land_reach, false, enough); }
  /// Whether another continent has a site that the player's ferries might reach from the port.
  bool has_overseas_site(const EmpireSurvey& empire, TileId port) {
    return count(port, empire.sails_open_sea ? sea_reach : coast_reach, true, 1) > 0;
  }

  /// How far founders look, in steps.
  static constexpr int land_reach = 9;
  static constexpr int coast_reach = 10;
  static constexpr int sea_reach = 22;

 private:
  struct CachedTile {
    /// The entry is stale unless this equals `generation_`.
    std::uint32_t generation = 0;
    /// Too near to a city or a claimed site for another city.
    bool crowded = false;
    /// Within the work radius of a city or a claimed site.
    bool taken = false;
    /// The results of yield_of() and appraise(). Negative until computed.
    float yield = -1;
    float site = -1;
  };

  int count(TileId from, int reach, bool overseas, int enough);
  CachedTile& cached(TileId tile);
  void claim_cities();
  void compute_terrain_yields();
  double yield_of(TileId tile);
  double appraise(TileId tile);

  const ActingPlayer* player_ = nullptr;
  IdVector<TileId, CachedTile> tiles_;
  std::uint32_t generation_ = 0;
  bool cities_claimed_ = false;
  /// Each terrain's yield, with half of what workers could add, and the highest of those yields.
  IdVector<TerrainId, double> terrain_yields_;
  double best_terrain_ = 1;
};

}  // namespace civrules::ai
