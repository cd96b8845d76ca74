#pragma once

#include <cstdint>
#include <vector>

#include "mechanics/tables.hpp"

namespace civrules::ai {

/// What a unit type is best used for.
enum class UnitCategory : std::uint8_t {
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
  /// Warships, aircraft, animals and the like. They only attack what comes near.
  other
};
inline constexpr std::size_t unit_category_count = index_of(UnitCategory::other) + 1;

/// An effect that a building, government or tech grants, by being one of its requirements.
struct GrantedEffect {
  EffectType type{};
  /// Negated if the effect requires the absence of the building or tech.
  int value = 0;
  /// The range of the requirement that names the building, government or tech.
  Range range = Range::city;
  /// The outputs that the effect applies to.
  BitSet<OutputType> outputs;
  /// All but the requirements on outputs, and on what grants the effect.
  Condition other_requirements;
};

/// Lookup tables that computer players derive from a ruleset once: what each unit type is for, and
/// what each tech, building and government grants.
struct RulesetAnalysis {
  struct UnitProfile {
    UnitCategory category = UnitCategory::other;
    /// Strength times hit points times firepower: what decides a fight.
    double attack = 0;
    double defense = 0;
  };
  /// What a tech grants, and what requires it.
  struct TechUnlocks {
    std::vector<GrantedEffect> effects;
    std::vector<UnitTypeId> units;
    std::vector<BuildingId> buildings;
    std::vector<GovernmentId> governments;
    /// How many kinds of terrain work it allows.
    int extras = 0;
  };

  RulesetAnalysis(const Ruleset& rules, const RulesetTables& tables);

  IdVector<UnitTypeId, UnitProfile> units;
  EnumArray<UnitCategory, std::vector<UnitTypeId>, unit_category_count> types_in;
  IdVector<TechId, TechUnlocks> techs;
  IdVector<BuildingId, std::vector<GrantedEffect>> buildings;
  /// The techs without which a building certainly cannot be built.
  IdVector<BuildingId, TechSet> required_techs;
  IdVector<GovernmentId, std::vector<GrantedEffect>> governments;
  /// What setting a variable grants.
  IdVector<RuleVariableId, std::vector<GrantedEffect>> variables;
};

}  // namespace civrules::ai
