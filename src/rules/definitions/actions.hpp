#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"

namespace civrules {

/// The actions that the game can carry out: those of Freeciv 3.0.
enum class Action : std::uint8_t {
  establish_embassy,
  establish_embassy_stay,
  investigate_city,
  investigate_city_spend_unit,
  poison_city,
  poison_city_escape,
  steal_gold,
  steal_gold_escape,
  sabotage_city,
  sabotage_city_escape,
  targeted_sabotage_city,
  targeted_sabotage_city_escape,
  steal_tech,
  steal_tech_escape_expected,
  targeted_steal_tech,
  targeted_steal_tech_escape_expected,
  incite_city,
  incite_city_escape,
  establish_trade_route,
  enter_marketplace,
  help_wonder,
  recycle_unit,
  disband_unit,
  bribe_unit,
  sabotage_unit,
  sabotage_unit_escape,
  capture_units,
  expel_unit,
  heal_unit,
  found_city,
  join_city,
  steal_maps,
  steal_maps_escape,
  suitcase_nuke,
  suitcase_nuke_escape,
  explode_nuclear,
  bombard,
  attack,
  conquer_city,
  destroy_city,
  home_city,
  upgrade_unit,
  paradrop_unit,
  airlift_unit
};
template <>
inline constexpr auto names_of<Action> = name_list(
    "Establish Embassy", "Establish Embassy Stay", "Investigate City",
    "Investigate City Spend Unit", "Poison City", "Poison City Escape", "Steal Gold",
    "Steal Gold Escape", "Sabotage City", "Sabotage City Escape", "Targeted Sabotage City",
    "Targeted Sabotage City Escape", "Steal Tech", "Steal Tech Escape Expected",
    "Targeted Steal Tech", "Targeted Steal Tech Escape Expected", "Incite City",
    "Incite City Escape", "Establish Trade Route", "Enter Marketplace", "Help Wonder",
    "Recycle Unit", "Disband Unit", "Bribe Unit", "Sabotage Unit", "Sabotage Unit Escape",
    "Capture Units", "Expel Unit", "Heal Unit", "Found City", "Join City", "Steal Maps",
    "Steal Maps Escape", "Suitcase Nuke", "Suitcase Nuke Escape", "Explode Nuclear", "Bombard",
    "Attack", "Conquer City", "Destroy City", "Home City", "Upgrade Unit", "Paradrop Unit",
    "Airlift Unit");

/// The id of a built-in action. Every ruleset lists these first, in this order, and the actions of
/// later dialects follow.
constexpr ActionId id_of(Action action) {
  return ActionId(index_of(action));
}

/// The kind of thing that an action is done to. `stack` is all the units on a tile.
enum class ActionTarget : std::uint8_t { city, unit, stack, tile, self };

inline constexpr int any_distance = limits::map_tiles;

/// The definition of an action in a ruleset.
struct ActionType : NamedDefinition {
  /// The built-in action that carries it out: a later dialect's "Attack 2" acts as Attack. Nothing
  /// if the game does not implement it.
  std::optional<Action> acts_as;
  ActionTarget target = ActionTarget::self;
  /// The range of distances from the actor to the target, in steps.
  int min_distance = 0;
  int max_distance = 0;
  /// Whether success uses up the actor.
  bool spends_actor = false;
  /// While one of these is possible against the same target, this one is not.
  std::vector<ActionId> blocked_by;
  /// The requirements that `[amend_*]` sections add for the actor, on top of every enabler's.
  Condition amendments;
};

/// An action is possible if both conditions of at least one of its enablers hold.
struct ActionEnabler {
  std::string section;
  Span span;
  PluginId plugin;
  ActionId action;
  Condition actor;
  Condition target;
};

/// The built-in actions, with the `blocked_by` lists that hold in every ruleset.
DefinitionCatalog<ActionType> built_in_actions();

}  // namespace civrules
