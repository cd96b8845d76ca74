#pragma once

#include <optional>
#include <vector>

#include "mechanics/player/ship_parts.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// What the formulas of this layer need and the ruleset lacks, such as "unit types". Neither they
/// nor the tables below may be used unless it is empty, and the ruleset `is_complete`.
std::vector<std::string> missing_for_formulas(const Ruleset& rules);

/// Lookup tables that are computed once from a ruleset. They are constant, and the copies of a game
/// share them.
struct RulesetTables {
  struct TechFacts {
    /// The tech itself and all those that it depends on through `req1`, `req2` and `root_req`.
    TechSet closure;
    /// Its own and its inherited root requirements.
    TechSet roots;
    /// The cost in bulbs under `tech_cost_style`, before effects, leakage and settings.
    double list_price = 0;
  };
  struct BuildingFacts {
    /// The first building that makes it obsolete.
    BuildingId replacement;
    /// The spaceship part that completing the building adds, if any.
    std::optional<ShipPart> ship_part;
    /// Its requirements of range Player and wider.
    Condition player_reqs;
  };
  struct UnitClassFacts {
    /// The roads that are native to the unit class.
    ExtraSet roads;
    /// The least that a step costs in move fragments, leaving aside the roads that cost nothing.
    int cheapest_step = 1;
  };
  struct UnitTypeFacts {
    /// The actions for which some enabler does not rule the type out.
    BitSet<Action> may_do;
    /// The same for each of the ruleset's actions, by the index of its id.
    std::vector<bool> may_do_exactly;
    /// Whether the enablers allow it every step that neither starts nor ends aboard a transport.
    bool steps_freely = true;
  };

  explicit RulesetTables(const Ruleset& rules);

  IdVector<TechId, TechFacts> techs;
  IdVector<BuildingId, BuildingFacts> buildings;
  IdVector<UnitClassId, UnitClassFacts> classes;
  IdVector<UnitTypeId, UnitTypeFacts> unit_types;

  EnumArray<TechFlag, TechSet, count_of<TechFlag>> techs_flagged;
  EnumArray<ExtraCause, ExtraSet, count_of<ExtraCause>> caused_by;
  EnumArray<ExtraRemovalCause, ExtraSet, count_of<ExtraRemovalCause>> removed_by;
  /// The extras that change a tile's output by themselves: roads and resources.
  ExtraSet yielding_extras;
  ExtraSet huts;
  /// The bases that give vision or claim territory.
  ExtraSet outpost_extras;
  /// The extras that hide the units on their tile.
  ExtraSet hiding_extras;
  /// Those that some unit type is on.
  BitSet<VisionLayer> used_vision_layers;
  /// The buildings that other players see in a city.
  BuildingSet visible_buildings;
  /// What a citizen becomes who has no tile to work.
  SpecialistId default_specialist;

  /// For each built-in action, the ruleset's actions that act as it and have an enabler.
  EnumArray<Action, std::vector<ActionId>, count_of<Action>> variants;
  IdVector<ActionId, std::vector<ActionEnablerId>> enablers;
  /// The actions with an enabler that a plain step can stand for. Those that do more come first.
  std::vector<ActionId> step_actions;
  /// The action whose enablers govern each activity, as they do after Freeciv 3.0. Nothing where
  /// the dialect has no such action.
  EnumArray<Activity, ActionId, count_of<Activity>> activity_actions;
  /// The effect types for which the ruleset has at least one effect.
  BitSet<EffectType, effect_type_count> effects_used;
  EnumArray<EffectType, std::vector<EffectId>, effect_type_count> effects_of;
  /// The outputs that a tile can ever yield.
  BitSet<OutputType> tile_outputs;
};

}  // namespace civrules
