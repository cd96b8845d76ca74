#pragma once

#include <optional>

#include "mechanics/city/mood.hpp"
#include "mechanics/game_facts.hpp"

namespace civrules {

/// A city's output and mood.
struct CityFigures {
  /// What the tiles and specialists yield.
  OutputAmounts base;
  /// The output after bonuses, waste and disorder.
  OutputAmounts production;
  OutputAmounts waste;
  /// What the citizens eat, the upkeep that the city pays, and the surplus that it wastes.
  OutputAmounts usage;
  OutputAmounts surplus;
  CitizenMoods mood;
  bool happy = false;
  bool celebrating = false;
  int pollution = 0;
  /// The gold that its buildings and units cost, whether or not `usage` counts it, and the surplus
  /// gold that it wastes.
  int gold_upkeep = 0;
};

/// Computes a city's figures from what its citizens yield. The constructor reads the effects, rates
/// and upkeep once, so that many arrangements of the citizens can be tried cheaply.
class CityCalculator {
 public:
  CityCalculator(const GameFacts& game, CityId city);

  /// The figures for that yield and number of specialists. `pollution` is left at 0.
  CityFigures figures(const OutputAmounts& base, int specialists) const;
  /// Pollution counts the shields that the city would make if it were not in disorder.
  int pollution(const CityFigures& figures) const;

 private:
  /// How much of one output is lost, in percent.
  struct WasteRate {
    int level = 0;
    int reduction_pct = 0;
    bool by_distance = false;
  };

  void gather_waste();
  void gather_surplus_waste();
  void gather_usage();
  void waste_surplus(CityFigures& figures) const;
  int loss(OutputType output, int amount) const;

  const GameFacts* game_;
  CityId city_;
  int size_;
  TaxRates rates_;
  OutputAmounts bonus_pct_;
  OutputAmounts flat_bonus_;
  /// What trade routes and Happiness_To_Gold add to the yield.
  OutputAmounts extra_;
  OutputAmounts usage_;
  int gold_upkeep_ = 0;
  EnumArray<OutputType, WasteRate, count_of<OutputType>> waste_;
  /// False if waste depends on distance and the owner has no centre of government.
  bool has_government_centre_ = true;
  /// The share of each surplus that is wasted, in percent. Empty if none of any is.
  std::optional<OutputAmounts> surplus_waste_pct_;
  /// The least that an output can be after its bonuses.
  int least_output_;
  MoodFactors mood_;
};

CityFigures city_figures(const GameFacts& game, CityId city);

/// What the worked tiles and the specialists yield.
OutputAmounts citizen_output(const GameFacts& game, CityId city);
OutputAmounts specialist_output(const GameFacts& game, CityId city, SpecialistId specialist);
int specialist_count(const GameFacts& game, CityId city);
/// The factor, in percent, of the two output bonuses together.
int output_bonus_pct(const GameFacts& game, CityId city, OutputType output);

}  // namespace civrules
