#pragma once

#include <optional>
#include <vector>

#include "game/player/player_data.hpp"
#include "rules/ruleset.hpp"

namespace civrules::game {

/// What the game works out from a ruleset once. Constant, and shared by the copies of a game.
struct Tables {
  struct TechFacts {
    /// All that it depends on through `req1`, `req2` and `root_req`, and itself.
    TechSet closure;
    /// Its own and its inherited root requirements.
    TechSet roots;
    double list_price = 0;
  };
  struct BuildingFacts {
    /// The first building that makes it obsolete.
    BuildingId replacement;
    std::optional<ShipPart> ship_part;
    /// Its requirements of range Player and wider.
    Condition player_reqs;
  };
  struct ClassFacts {
    /// The roads that are native to it.
    ExtraSet roads;
    /// The least that a step costs, leaving aside the roads that cost nothing.
    int cheapest_step = 1;
  };
  struct TypeFacts {
    /// The actions for which some enabler does not rule the type out.
    BitSet<Action> may_do;
  };

  explicit Tables(const Ruleset& rules);

  IdVector<TechId, TechFacts> techs;
  IdVector<BuildingId, BuildingFacts> buildings;
  IdVector<UnitClassId, ClassFacts> classes;
  IdVector<UnitTypeId, TypeFacts> unit_types;

  EnumArray<TechFlag, TechSet, count_of<TechFlag>> techs_flagged;
  EnumArray<ExtraCause, ExtraSet, count_of<ExtraCause>> caused_by;
  EnumArray<RemovalCause, ExtraSet, count_of<RemovalCause>> removed_by;
  /// The extras that change a tile's output by themselves: roads and resources.
  ExtraSet yielding_extras;
  ExtraSet huts;
  /// The bases that see or claim, and the extras that hide units.
  ExtraSet outpost_extras;
  ExtraSet hiding_extras;
  /// Whether any unit type needs the stealth layer.
  bool has_stealth = false;
  /// What others see of a city.
  BuildingSet visible_buildings;
  SpecialistId default_specialist;

  /// The ruleset's actions that act as each of the game's and have an enabler.
  EnumArray<Action, std::vector<ActionId>, count_of<Action>> variants;
  IdVector<ActionId, std::vector<EnablerId>> enablers;
  /// After 3.0, activities have enablers too. Nothing where the dialect has no such action.
  EnumArray<Activity, ActionId, count_of<Activity>> activity_actions;
  /// The types of which the ruleset has some effect.
  BitSet<EffectType, effect_type_count> effects_used;
  EnumArray<EffectType, std::vector<EffectId>, effect_type_count> effects_of;
  /// The outputs that a tile can ever yield.
  BitSet<Output> tile_outputs;
};

}  // namespace civrules::game
