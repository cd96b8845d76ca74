#pragma once

#include <cstdint>
#include <vector>

#include "mechanics/city/figures.hpp"

// The search for the best jobs for a city's citizens.

namespace civrules::game {

/// Something that citizens can be assigned to: all the tiles with one yield, or a specialist type.
struct CitizenJob {
  OutputAmounts yield;
  SpecialistId specialist;
  int places = 0;
  int taken = 0;
};

/// What an assignment of citizens must achieve, and what makes one better than another.
struct CitizenGoal {
  OutputAmounts weights;
  OutputAmounts least_surplus;
  bool allows_disorder = false;
};

enum class JobSearchResult : std::uint8_t {
  found,
  impossible,
  /// The city has too many assignments to try, and none of those tried meets the goal.
  gave_up
};

/// Sets `taken` to the assignment with the greatest weighted surplus that meets the goal, if one is
/// found. Among equals it picks the one that Freeciv does. `centre` is the yield of the city's own
/// tile.
JobSearchResult search_jobs(const GameFacts& game, CityId city, const OutputAmounts& centre,
                            const CitizenGoal& goal, std::vector<CitizenJob>& jobs);

}  // namespace civrules::game
