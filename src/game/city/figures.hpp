#pragma once

#include "game/city/mood.hpp"
#include "game/city/tile_output.hpp"
#include "game/game.hpp"

namespace civrules::game {

/// A city's output and mood.
struct CityFigures {
  /// From tiles and specialists alone.
  Outputs base;
  /// After bonuses, waste and disorder.
  Outputs production;
  Outputs waste;
  Outputs usage;
  Outputs surplus;
  Mood mood;
  bool happy = false;
  bool celebrating = false;
  int pollution = 0;
  /// The gold that its buildings and units cost, whether or not `usage` counts it.
  int gold_upkeep = 0;
};

/// All that turns the work of a city's citizens into its figures. It is gathered once, so that
/// trying another arrangement asks the rules nothing.
class CityModel {
 public:
  CityModel(const Game& game, CityId city);

  /// All but the pollution.
  CityFigures figures(const Outputs& base, int specialists) const;
  /// Shields as they are before disorder stops them.
  int pollution(const Outputs& base) const;

 private:
  struct Waste {
    int level = 0;
    int reduction_pct = 0;
    bool by_distance = false;
  };

  void gather_waste();
  void gather_usage();
  int loss(Output output, int amount) const;

  const Game* game_;
  CityId city_;
  int size_;
  Rates rates_;
  Outputs bonus_pct_;
  Outputs flat_bonus_;
  /// From trade routes and tithes.
  Outputs extra_;
  Outputs usage_;
  int gold_upkeep_ = 0;
  EnumArray<Output, Waste, count_of<Output>> waste_;
  bool has_centre_ = true;
  MoodFactors mood_;
};

CityFigures city_figures(const Game& game, CityId city);

/// What the worked tiles and the specialists yield.
Outputs citizen_output(const Game& game, CityId city);
Outputs specialist_output(const Game& game, CityId city, SpecialistId specialist);
int specialist_count(const Game& game, CityId city);
/// The factor, in percent, of the two output bonuses together.
int output_bonus_pct(const Game& game, CityId city, Output output);

}  // namespace civrules::game
