#pragma once

#include <string>
#include <vector>

#include "rules/definitions/actions.hpp"
#include "rules/definitions/discoveries.hpp"
#include "rules/definitions/effect_type.hpp"
#include "rules/definitions/players_and_cities.hpp"
#include "rules/definitions/terrain.hpp"
#include "rules/definitions/units.hpp"
#include "rules/events/events.hpp"
#include "rules/events/outcomes.hpp"
#include "rules/parameters.hpp"
#include "rules/settings.hpp"

namespace civrules {

/// Adds `value` to the total of its type wherever `condition` certainly holds.
struct Effect {
  /// Empty for an effect that the dialect implies and no file writes.
  std::string section;
  Span span;
  /// Empty for an effect of the ruleset itself.
  PluginId plugin;
  EffectType type{};
  int value = 1;
  MultiplierId multiplier;
  Condition condition;
};

struct Plugin : Named {
  std::string version;
  /// Whether it is a stock plugin, loaded in place of Freeciv's default script without being asked
  /// for.
  bool automatic = false;
};

/// A ruleset with its plugins, every name resolved. Constant once loaded, so threads and games may
/// share one. Its `name` is its folder's.
struct Ruleset : Named {
  Dialect dialect = Dialect::v3_0;
  RequirementSemantics semantics;
  Catalog<Plugin> plugins;
  /// The paths of the ruleset's Lua files, which are not run.
  std::vector<std::string> scripts;
  /// The text of the files, which every span points into.
  Sources sources;

  Catalog<Tech> techs;
  Catalog<Building> buildings;
  Catalog<Government> governments;
  Catalog<Multiplier> multipliers;
  Catalog<Specialist> specialists;
  Catalog<NationStyle> styles;
  Catalog<NationGroup> nation_groups;
  Catalog<Nation> nations;
  Catalog<Goods> goods;
  Catalog<Disaster> disasters;
  Catalog<Achievement> achievements;
  Catalog<Counter> counters;
  Catalog<UnitClass> unit_classes;
  Catalog<UnitType> unit_types;
  Catalog<Terrain> terrains;
  Catalog<Extra> extras;

  FlagNames<TechFlag> tech_flags;
  FlagNames<BuildingFlag> building_flags;
  FlagNames<UnitFlag> unit_flags;
  FlagNames<UnitRole> unit_roles;
  FlagNames<UnitClassFlag> unit_class_flags;
  FlagNames<TerrainFlag> terrain_flags;
  FlagNames<ExtraFlag> extra_flags;
  FlagNames<RoadFlag> road_flags;
  FlagNames<BaseFlag> base_flags;

  IdVector<EffectId, Effect> effects;
  Catalog<ActionType> actions = built_in_actions();
  IdVector<EnablerId, Enabler> enablers;

  Catalog<EventType> events = built_in_events();
  /// In load order, which is the order in which their outcomes apply.
  IdVector<EventEffectId, EventEffect> event_effects;
  IdVector<OutcomeId, Outcome> outcomes;
  /// A die's name includes the ruleset or plugin that owns it, and seeds its rolls.
  Catalog<Die> dice;
  Catalog<Variable> variables;

  Catalog<Discovery> discoveries;
  Catalog<Knowledge> knowledges;
  /// Traits and quantities of different kinds may share a name.
  IdVector<TraitId, Trait> traits;
  IdVector<CellQuantityId, CellQuantity> cell_quantities;
  DiscoveryRules discovery;

  /// Freeciv's defaults, overridden by the ruleset's own `[settings]`.
  Settings settings;
  GovernmentId revolution_government;
  StartRules start;
  CityRules city;
  CitizenRules citizens;
  IllnessRules illness;
  ResearchRules research;
  MovementRules movement;
  CombatRules combat;
  CovertRules covert;
  LandscapeRules landscape;
  BorderRules borders;
  TradeRules trade;
  CultureRules culture;
  CalendarRules calendar;

  const UnitClass& class_of(UnitTypeId type) const {
    return unit_classes[unit_types[type].unit_class];
  }
};

}  // namespace civrules
