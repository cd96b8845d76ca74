#pragma once

#include <string>
#include <vector>

#include "rules/definitions/actions.hpp"
#include "rules/definitions/discoveries.hpp"
#include "rules/definitions/effect_type.hpp"
#include "rules/definitions/players_and_cities.hpp"
#include "rules/definitions/terrain.hpp"
#include "rules/definitions/units.hpp"
#include "rules/events/choices.hpp"
#include "rules/events/events.hpp"
#include "rules/events/outcomes.hpp"
#include "rules/events/targets.hpp"
#include "rules/parameters.hpp"
#include "rules/scripts/script_files.hpp"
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

/// A loaded plugin: a set of files that adds to a ruleset or amends it.
struct Plugin : NamedDefinition {
  std::string version;
  /// Whether it is a stock plugin, loaded in place of Freeciv's default script without being asked
  /// for.
  bool automatic = false;
};

/// What a ruleset writes that has no part in a game here. Each list is sorted.
struct UnusedEntries {
  /// As "section.key", with a `*` for the part of a name in which many differ.
  std::vector<std::string> keys;
  std::vector<std::string> settings;
  /// The keys and settings that are only for Freeciv's graphics, sound, help, computer players and
  /// network play.
  std::vector<std::string> cosmetic;
};

/// A ruleset with its plugins, every name resolved. Constant once loaded, so threads and games may
/// share one. Its `name` is its folder's.
struct Ruleset : NamedDefinition {
  Dialect dialect = Dialect::v3_0;
  RequirementSemantics semantics;
  DefinitionCatalog<Plugin> plugins;
  RulesetScripts scripts;
  UnusedEntries unused;
  /// False for the dialects before 3.0, which built in much that the loader does not supply.
  bool is_complete = true;
  /// The text of the files, which every span points into.
  SourceFiles sources;

  DefinitionCatalog<Tech> techs;
  DefinitionCatalog<Building> buildings;
  DefinitionCatalog<Government> governments;
  DefinitionCatalog<Multiplier> multipliers;
  DefinitionCatalog<Specialist> specialists;
  DefinitionCatalog<NationStyle> styles;
  DefinitionCatalog<NationGroup> nation_groups;
  DefinitionCatalog<Nation> nations;
  DefinitionCatalog<Goods> goods;
  DefinitionCatalog<Disaster> disasters;
  DefinitionCatalog<Achievement> achievements;
  DefinitionCatalog<CityCounter> counters;
  DefinitionCatalog<UnitClass> unit_classes;
  DefinitionCatalog<UnitType> unit_types;
  DefinitionCatalog<Terrain> terrains;
  DefinitionCatalog<Extra> extras;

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
  DefinitionCatalog<ActionType> actions = built_in_actions();
  IdVector<ActionEnablerId, ActionEnabler> enablers;

  DefinitionCatalog<EventType> events = built_in_events();
  /// In load order, which is the order in which their outcomes apply.
  IdVector<EventEffectId, EventEffect> event_effects;
  IdVector<OutcomeId, Outcome> outcomes;
  IdVector<EventTargetId, EventTarget> targets;
  IdVector<EventChoiceId, EventChoice> choices;
  IdVector<ChoiceOptionId, ChoiceOption> options;
  IdVector<ComparedFormulaId, ComparedFormula> compared_formulas;
  /// A die's name includes the ruleset or plugin that owns it, and seeds its rolls.
  DefinitionCatalog<EventDie> dice;
  DefinitionCatalog<RuleVariable> variables;

  DefinitionCatalog<Discovery> discoveries;
  DefinitionCatalog<CityKnowledge> knowledges;
  /// Traits and quantities of different kinds may share a name.
  IdVector<CityTraitId, CityTrait> traits;
  IdVector<CellQuantityId, CellQuantity> cell_quantities;
  DiscoveryRules discovery;

  /// Freeciv's defaults, overridden by the ruleset's own `[settings]`.
  Settings settings;
  GovernmentId revolution_government;
  /// The levels of the unit types that have none of their own. Never empty.
  std::vector<VeteranLevel> veteran_levels{VeteranLevel{}};
  StartRules start;
  CityRules city;
  CitizenRules citizens;
  IllnessRules illness;
  ResearchRules research;
  MovementRules movement;
  CombatRules combat;
  ActionRules action_rules;
  CovertRules covert;
  LandscapeRules landscape;
  BorderRules borders;
  TradeRules trade;
  CultureRules culture;
  CalendarRules calendar;
  DiplomacyRules diplomacy;
  RevolutionRules revolution;

  /// False for the tech "None", and for one that the ruleset has disabled.
  bool is_in_tech_tree(TechId id) const { return id != tech_none && !techs[id].disabled; }
  const UnitClass& class_of(UnitTypeId type) const {
    return unit_classes[unit_types[type].unit_class];
  }
};

}  // namespace civrules
