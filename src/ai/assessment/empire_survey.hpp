#pragma once

#include <optional>
#include <vector>

#include "ai/acting_player.hpp"
#include "ai/best_choice.hpp"

namespace civrules::ai {

/// One of the player's cities, with what most decisions need to know of it.
struct SurveyedCity {
  CityId id;
  TileId tile;
  int region = 0;
  int size = 1;
  /// The total attack strength of the enemy soldiers that could reach it in a turn or two.
  double threat = 0;
  /// The soldiers inside, and those on their way.
  int guards = 0;
  int guards_coming = 0;
  /// The highest defence strength among the soldiers inside.
  double best_defense = 0;
};

/// A survey of a player's cities and units, and of the enemy units in sight. It is a snapshot: any
/// of them may have been lost to a later command.
class EmpireSurvey {
 public:
  explicit EmpireSurvey(const ActingPlayer& player);
  /// Surveys again in the same turn. To save time, it looks for enemies only on the tiles where
  /// `earlier` saw some.
  EmpireSurvey(const ActingPlayer& player, const EmpireSurvey& earlier);

  std::vector<SurveyedCity> cities;
  std::vector<game::SeenUnit> foes;
  /// A founder that works the land counts as a worker.
  EnumArray<UnitCategory, std::vector<UnitId>, unit_category_count> units;
  /// How many cities are building a unit of each category.
  EnumArray<UnitCategory, int, unit_category_count> in_production;
  int citizens = 0;
  /// Whether one of its ferries can leave the coast.
  bool sails_open_sea = false;
  /// How many of a city's citizens are content by nature.
  int content_size = 0;

  /// The units of the category, including those in production.
  int count(UnitCategory category) const {
    return static_cast<int>(units[category].size()) + in_production[category];
  }
  int city_count() const { return static_cast<int>(cities.size()); }
  /// The player's city on the tile, or null.
  SurveyedCity* city_at(TileId tile);
  /// The nearest city for which `passes` is true, or null.
  const SurveyedCity* nearest_city(TileId tile, auto&& passes) const {
    BestChoice<const SurveyedCity*> nearest;
    for (const SurveyedCity& city : cities) {
      if (passes(city)) {
        nearest.offer(&city, -player_->distance(tile, city.tile));
      }
    }
    return nearest.choice;
  }

  const SurveyedCity* nearest_city(TileId tile) const {
    return nearest_city(tile, [](const SurveyedCity& /*city*/) { return true; });
  }

  /// Computed on first use and cached, since most turns need the figures of few cities.
  const CityFigures& figures(const SurveyedCity& city) const;
  int specialists(const SurveyedCity& city) const {
    return player_->view.specialist_count(city.id);
  }
  /// How many soldiers the city should hold, against foes and against unrest.
  int guards_wanted(const SurveyedCity& city) const;
  /// How many citizens are content neither by nature nor through buildings.
  int discontented(const SurveyedCity& city) const;
  /// The region number of the sea next to the tile, or 0. Lakes do not count.
  int sea_at(TileId tile) const;

 private:
  EmpireSurvey(const ActingPlayer& player, std::vector<game::SeenUnit> seen);

  void count_units();
  void weigh_threats();

  const ActingPlayer* player_;
  /// How many guards may keep order in a city.
  int martial_law_ = 0;
  mutable std::vector<std::optional<CityFigures>> figures_;
};

}  // namespace civrules::ai
