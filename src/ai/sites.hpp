#pragma once

#include <cstdint>

#include "ai/realm.hpp"

namespace civrules::ai {

/// Judges places for new cities. It lasts from turn to turn only to spare allocations.
class Sites {
 public:
  /// A site with nothing but the best plain terrain around it is worth 1, and few are worth more
  /// than this.
  static constexpr double excellent = 1.2;

  /// Forgets all, and from now on sees with this player's eyes.
  void reset(const Seat& seat);

  /// 0 if no city should stand there.
  double worth(TileId tile);
  /// Keeps other founders away from a site.
  void claim(TileId tile);
  /// How many tiles within a founder's walk would make a site, up to `enough`.
  int count_near(TileId from, int enough) { return count(from, land_reach, false, enough); }
  /// Whether some other land has a site that the realm's ferries might reach from the port.
  bool has_colony(const Realm& realm, TileId port) {
    return count(port, realm.sails_open_sea ? sea_reach : coast_reach, true, 1) > 0;
  }

  /// How far founders look, in steps.
  static constexpr int land_reach = 9;
  static constexpr int coast_reach = 10;
  static constexpr int sea_reach = 22;

 private:
  struct Note {
    std::uint32_t stamp = 0;
    /// Too near to a city for another, and within reach of a city's citizens.
    bool crowded = false;
    bool taken = false;
    /// Negative until worked out.
    float yield = -1;
    float site = -1;
  };

  int count(TileId from, int reach, bool overseas, int enough);
  Note& note(TileId tile);
  void mark_cities();
  void learn_terrains();
  double yield_of(TileId tile);
  double appraise(TileId tile);

  const Seat* seat_ = nullptr;
  IdVector<TileId, Note> notes_;
  std::uint32_t stamp_ = 0;
  bool marked_ = false;
  /// With half of what workers could add, and the best of them.
  IdVector<TerrainId, double> terrain_yields_;
  double best_terrain_ = 1;
};

}  // namespace civrules::ai
