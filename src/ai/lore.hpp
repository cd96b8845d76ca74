#pragma once

#include <cstdint>
#include <vector>

#include "mechanics/tables.hpp"

namespace civrules::ai {

/// What a unit type is best used for.
enum class Job : std::uint8_t {
  founder,
  worker,
  scout,
  /// Fights on land and can hold a city.
  soldier,
  ferry,
  caravan,
  agent,
  /// Its loss ends the game for its owner, or it leads barbarians.
  leader,
  /// Warships, aircraft, beasts and the like: they strike what comes near.
  other
};
inline constexpr std::size_t job_count = index_of(Job::other) + 1;

/// An effect, as seen from one building, government or tech that it requires.
struct Perk {
  EffectType type{};
  /// Negated if the effect requires the absence of the building or tech.
  int value = 0;
  /// How far the thing reaches.
  Range range = Range::city;
  BitSet<Output> outputs;
  /// The effect's other requirements.
  Condition rest;
};

/// What computer players work out from a ruleset once.
struct Lore {
  struct UnitLore {
    Job job = Job::other;
    /// Strength times hit points times firepower: what decides a fight.
    double attack = 0;
    double defense = 0;
  };
  struct TechLore {
    std::vector<Perk> perks;
    std::vector<UnitTypeId> units;
    std::vector<BuildingId> buildings;
    std::vector<GovernmentId> governments;
    /// How many kinds of terrain work it allows.
    int extras = 0;
  };

  Lore(const Ruleset& rules, const RulesetTables& tables);

  IdVector<UnitTypeId, UnitLore> units;
  EnumArray<Job, std::vector<UnitTypeId>, job_count> types_for;
  IdVector<TechId, TechLore> techs;
  IdVector<BuildingId, std::vector<Perk>> buildings;
  /// Those that a building certainly needs.
  IdVector<BuildingId, TechSet> techs_for;
  IdVector<GovernmentId, std::vector<Perk>> governments;
};

}  // namespace civrules::ai
