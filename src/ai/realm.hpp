#pragma once

#include <optional>
#include <vector>

#include "ai/seat.hpp"

namespace civrules::ai {

inline constexpr double workers_per_town = 0.7;

/// One of the player's cities, with what most decisions need to know of it.
struct Town {
  CityId id;
  TileId tile;
  int region = 0;
  int size = 1;
  /// The attack of the foes who could be at its gates in a turn or two.
  double threat = 0;
  /// The soldiers inside, and those on their way.
  int guards = 0;
  int guards_coming = 0;
  /// The best defence among those inside.
  double best_guard = 0;
};

/// A survey of a player's cities and units, and of the foes in sight. It is a snapshot: commands
/// given since may have cost it any of them.
class Realm {
 public:
  explicit Realm(const Seat& seat);
  /// Later in the same turn. It looks for foes only where the earlier survey saw some.
  Realm(const Seat& seat, const Realm& earlier);

  std::vector<Town> towns;
  std::vector<game::SeenUnit> foes;
  /// A founder that works the land counts as a worker.
  EnumArray<Job, std::vector<UnitId>, job_count> units;
  /// How many cities are building a unit for each job.
  EnumArray<Job, int, job_count> in_training;
  int citizens = 0;
  /// Whether one of its ferries can leave the coast.
  bool sails_open_sea = false;
  /// How many of a city's citizens are content by nature.
  int content_size = 0;

  int count(Job job) const { return static_cast<int>(units[job].size()) + in_training[job]; }
  int town_count() const { return static_cast<int>(towns.size()); }
  /// Null if there is none.
  Town* town_at(TileId tile);
  /// Among those that pass the test. Null if none does.
  const Town* nearest_town(TileId tile, auto&& passes) const {
    Best<const Town*> nearest;
    for (const Town& town : towns) {
      if (passes(town)) {
        nearest.offer(&town, -seat_->distance(tile, town.tile));
      }
    }
    return nearest.choice;
  }

  /// Worked out on first use, as most turns need few of them.
  const CityFigures& figures(const Town& town) const;
  int specialists(const Town& town) const { return seat_->view.specialist_count(town.id); }
  /// How many soldiers the town should hold, against foes and against unrest.
  int guards_wanted(const Town& town) const;
  /// The citizens whom neither nature nor buildings keep content.
  int restless(const Town& town) const;
  /// The number of the sea at its shore, or 0. Lakes lead nowhere and do not count.
  int sea_at(TileId tile) const;

 private:
  Realm(const Seat& seat, std::vector<game::SeenUnit> seen);

  void count_units();
  void weigh_threats();

  const Seat* seat_;
  /// How many guards may keep order in a city.
  int martial_law_ = 0;
  mutable std::vector<std::optional<CityFigures>> figures_;
};

/// Sends the unit to the nearest town on its land, or has it wait if it is in one. If it is cut off
/// from there, and no war is to blame, it is not worth its upkeep.
void retire_to_town(const Seat& seat, const Realm& realm, UnitId unit);

}  // namespace civrules::ai
