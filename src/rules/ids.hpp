#pragma once

#include "base/bit_set.hpp"
#include "base/id.hpp"
#include "base/limits.hpp"

namespace civrules {

// Things that a ruleset defines, numbered in the order of their definition.
using AchievementId = Id<struct Achievement>;
using ActionId = Id<struct ActionType>;
using BuildingId = Id<struct Building>;
using CellQuantityId = Id<struct CellQuantity>;
using ChoiceOptionId = Id<struct ChoiceOption>;
using ComparedFormulaId = Id<struct ComparedFormula>;
using CityCounterId = Id<struct CityCounter>;
using EventDieId = Id<struct EventDie>;
using DisasterId = Id<struct Disaster>;
using DiscoveryId = Id<struct Discovery>;
using EffectId = Id<struct Effect>;
using ActionEnablerId = Id<struct ActionEnabler>;
using EventChoiceId = Id<struct EventChoice>;
using EventTargetId = Id<struct EventTarget>;
using EventEffectId = Id<struct EventEffect>;
using EventId = Id<struct EventType>;
using ExtraId = Id<struct Extra>;
using GoodsId = Id<struct Goods>;
using GovernmentId = Id<struct Government>;
using CityKnowledgeId = Id<struct CityKnowledge>;
using MultiplierId = Id<struct Multiplier>;
using NationGroupId = Id<struct NationGroup>;
using NationId = Id<struct Nation>;
using OutcomeId = Id<struct Outcome>;
using PluginId = Id<struct Plugin>;
using SpecialistId = Id<struct Specialist>;
using NationStyleId = Id<struct NationStyle>;
using TechId = Id<struct Tech>;
using TerrainId = Id<struct Terrain>;
using CityTraitId = Id<struct CityTrait>;
using UnitClassId = Id<struct UnitClass>;
using UnitTypeId = Id<struct UnitType>;
using RuleVariableId = Id<struct RuleVariable>;

using AchievementSet = BitSet<AchievementId, limits::achievements>;
using BuildingSet = BitSet<BuildingId, limits::buildings>;
using ExtraSet = BitSet<ExtraId, limits::extras>;
/// With room for the tech "None" as well.
using TechSet = BitSet<TechId, limits::techs + 1>;
using UnitClassSet = BitSet<UnitClassId, limits::unit_classes>;

/// The tech "None", first in every ruleset, which everybody knows.
inline constexpr TechId tech_none{0};

}  // namespace civrules
