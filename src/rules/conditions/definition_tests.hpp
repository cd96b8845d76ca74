#pragma once

#include <algorithm>
#include <optional>

#include "rules/ruleset.hpp"

// Whether a definition is one that a requirement asks for. Each test is written here and nowhere
// else. The table of requirement types points to it, and `passes` looks it up there. Only the
// evaluator names the tests themselves, so that they are inlined.

namespace civrules {

/// Nothing if the requirement is not about definitions of that kind. The range is not considered.
template <class DefinitionId>
std::optional<bool> passes(const Ruleset& rules, const Requirement& test, DefinitionId id) {
  const auto function = info_of(test.kind).test.of_definition<DefinitionId>();
  return function != nullptr ? std::optional(function(rules, test, id)) : std::nullopt;
}

/// Whether the row fails for every unit of the type, whatever else the context holds.
inline bool excludes_unit_type(const Ruleset& rules, const ConditionLiteral& row, UnitTypeId type) {
  return row.requirement().range == Range::local &&
         passes(rules, row.requirement(), type) == !row.present;
}

namespace definition_tests {

template <class DefinitionId>
bool is_named(const Ruleset& /*rules*/, const Requirement& test, DefinitionId id) {
  return id == test.as<DefinitionId>();
}

inline bool has_unit_flag(const Ruleset& rules, const Requirement& test, UnitTypeId id) {
  return rules.unit_types[id].flags.contains(test.as<UnitFlag>());
}

inline bool is_of_unit_class(const Ruleset& rules, const Requirement& test, UnitTypeId id) {
  return rules.unit_types[id].unit_class == test.as<UnitClassId>();
}

inline bool has_unit_class_flag(const Ruleset& rules, const Requirement& test, UnitTypeId id) {
  return rules.class_of(id).flags.contains(test.as<UnitClassFlag>());
}

inline bool is_of_terrain_class(const Ruleset& rules, const Requirement& test, TerrainId id) {
  return rules.terrains[id].terrain_class == test.as<TerrainClass>();
}

inline bool has_terrain_flag(const Ruleset& rules, const Requirement& test, TerrainId id) {
  return rules.terrains[id].flags.contains(test.as<TerrainFlag>());
}

inline bool allows_alteration(const Ruleset& rules, const Requirement& test, TerrainId id) {
  return rules.terrains[id].alterations.contains(test.as<TerrainAlteration>());
}

inline bool has_extra_flag(const Ruleset& rules, const Requirement& test, ExtraId id) {
  return rules.extras[id].flags.contains(test.as<ExtraFlag>());
}

inline bool has_road_flag(const Ruleset& rules, const Requirement& test, ExtraId id) {
  const auto& road = rules.extras[id].road;
  return road && road->flags.contains(test.as<RoadFlag>());
}

inline bool has_base_flag(const Ruleset& rules, const Requirement& test, ExtraId id) {
  const auto& base = rules.extras[id].base;
  return base && base->flags.contains(test.as<BaseFlag>());
}

inline bool is_of_genus(const Ruleset& rules, const Requirement& test, BuildingId id) {
  return rules.buildings[id].genus == test.as<BuildingGenus>();
}

inline bool has_building_flag(const Ruleset& rules, const Requirement& test, BuildingId id) {
  return rules.buildings[id].flags.contains(test.as<BuildingFlag>());
}

inline bool has_tech_flag(const Ruleset& rules, const Requirement& test, TechId id) {
  return rules.techs[id].flags.contains(test.as<TechFlag>());
}

inline bool is_in_nation_group(const Ruleset& rules, const Requirement& test, NationId id) {
  return std::ranges::count(rules.nations[id].groups, test.as<NationGroupId>()) > 0;
}

}  // namespace definition_tests
}  // namespace civrules
