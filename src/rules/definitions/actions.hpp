#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"
#include "rules/terms.hpp"

namespace civrules {

/// The actions that every ruleset has: those of Freeciv 3.0.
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

/// What an action is done to. `extras` is a tile too, but its owner is whoever holds the bases.
enum class ActionTarget : std::uint8_t { city, unit, stack, tile, extras, self };
template <>
inline constexpr auto names_of<ActionTarget> =
    name_list("City", "Unit", "Stack", "Tile", "Extras", "Self");

/// What an action does. The game has one handler for each, which all actions with that result
/// share.
enum class ActionResult : std::uint8_t {
  /// The game cannot carry the action out.
  unimplemented,
  /// A ruleset's own action. Only its move costs follow.
  nothing,
  /// Starts one of `ActionType::activities`.
  activity,
  /// Nobody orders it. Its enablers say when the game may do something: see `ActionRules`.
  permission,

  move,
  disembark,
  embark,
  enter_hut,
  conquer_extras,
  conquer_city,
  paradrop,
  teleport,
  airlift,
  board,
  deboard,
  load,
  unload,
  attack,
  collect_ransom,
  wipe_units,
  bombard,
  capture_units,
  nuke,
  nuke_units,
  strike_building,
  strike_production,
  destroy_city,
  expel_unit,
  heal_unit,
  establish_embassy,
  investigate_city,
  poison_city,
  spread_plague,
  steal_gold,
  steal_maps,
  steal_tech,
  steal_chosen_tech,
  sabotage_city,
  sabotage_building,
  sabotage_production,
  incite_city,
  plant_nuke,
  bribe_unit,
  bribe_stack,
  sabotage_unit,
  spy_attack,
  spy_escape,
  found_city,
  join_city,
  trade_route,
  marketplace,
  help_wonder,
  recycle_unit,
  disband_unit,
  home_city,
  make_homeless,
  upgrade_unit
};

/// What a unit does with the things on the tile that it arrives at. The defaults are those of a
/// step in Freeciv 3.0; later versions have a separate action for each.
struct ArrivalRules {
  enum class Huts : std::uint8_t { by_unit_class, ignore, enter, frighten };
  enum class Bases : std::uint8_t { take_from_enemies, ignore, take };

  Huts huts = Huts::by_unit_class;
  Bases bases = Bases::take_from_enemies;
  bool takes_city = true;
  /// Whether it boards a transport if it cannot stay on the tile by itself.
  bool boards = true;
};

/// The chance that an action starts from, before effects, when it rolls for success.
enum class BaseOdds : std::uint8_t { no_roll, certain, diplchance };

inline constexpr int any_distance = limits::map_tiles;

/// The definition of an action in a ruleset.
struct ActionType : NamedDefinition {
  ActionResult result = ActionResult::unimplemented;
  /// The built-in action whose name also stands for this one in commands and amendments, as Attack
  /// does for "Suicide Attack". A built-in action has itself here.
  std::optional<Action> acts_as;
  ActionTarget target = ActionTarget::self;
  int min_distance = 0;
  int max_distance = 0;
  /// Whether success uses up the actor.
  bool spends_actor = false;
  /// Whether success uses up an actor whose class has the flag Missile.
  bool spends_missiles = false;
  BaseOdds base_odds = BaseOdds::no_roll;
  /// For a bombardment: whether it can take a unit's last hit point.
  bool is_lethal = false;
  /// For an action that moves the actor.
  ArrivalRules arrival;
  /// For the result `activity`. The first that is possible is started.
  BitSet<Activity> activities;
  /// While one of these is possible against the same target, this one is not.
  std::vector<ActionId> blocked_by;
  /// The actions by which the actor tries to enter the target's tile after an attack or a bribe, if
  /// `ActionRules::moves_are_actions`.
  std::vector<ActionId> follow_ups;
  /// The requirements that `[amend_*]` sections add for the actor, on top of every enabler's.
  Condition amendments;
};

/// What holds for a ruleset's actions as a whole. The defaults are Freeciv 3.0's.
struct ActionRules {
  /// Whether an ordinary step, and entering a hut or a base, needs an enabled action.
  bool moves_are_actions = false;
  /// Whether getting on or off a transport does.
  bool boarding_is_an_action = false;
  /// The actions by which a unit strikes an enemy that moves next to it, in order of preference.
  std::vector<ActionId> auto_attacks;
  /// What such a unit must meet. The other player is the mover's owner.
  Condition auto_attacker;
  /// The actions by which a unit tries to leave a stack whose defender has died.
  std::vector<ActionId> stack_escapes;
  /// The actions by which a unit tries to leave a destroyed city's tile, on which it cannot stay.
  std::vector<ActionId> city_escapes;
  /// The actions that must be enabled for a unit to be promoted, or to leave a defeated stack.
  /// Where there is none, the flags NoVeteran and CanEscape decide.
  ActionId promotion;
  ActionId stack_escape;
  /// The extras that Nuke_Infrastructure_Pct can destroy.
  ExtraSet infrastructure;

  /// Whether an attack that defeats only barbarian leaders collects their ransom.
  bool attacks_collect_ransom = true;
  /// Whether an attack's move cost is paid before the defeated stack tries to outrun the attacker.
  bool attacks_are_paid_before_escapes = true;
  /// Whether a nuclear strike on another tile needs an enemy there.
  bool nukes_need_an_enemy = true;
  /// Whether targeted sabotage that names no building hits the production.
  bool targeted_sabotage_hits_production = true;
  bool expelled_units_lose_their_moves = true;
  bool stolen_maps_show_all_cities = true;
  /// Whether Action_Resist_Pct is a share of the odds after Action_Odds_Pct, and not before.
  bool odds_effects_compound = true;
  /// Whether inciting counts a city's contents at what they cost in that city.
  bool incites_at_local_costs = false;
  /// Whether effects on attacks and actions see the acting unit, its type and the action.
  bool effects_see_the_actor = false;
  /// Whether a city with no airlifts left can still send or receive, under an unlimited style.
  bool airlifts_from_any_city = false;
  bool airlifts_to_any_city = true;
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

/// Whether actions with this result can fail by a roll of the dice, in the newest version.
bool rolls_for_success(ActionResult result);

/// The built-in actions, with the `blocked_by` lists that hold in every ruleset.
DefinitionCatalog<ActionType> built_in_actions();

}  // namespace civrules
