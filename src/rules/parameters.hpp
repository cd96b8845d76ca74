#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/enum_array.hpp"
#include "rules/definitions/flags.hpp"
#include "rules/ids.hpp"
#include "rules/terms.hpp"

// A ruleset's global parameters. Each default is the value that Freeciv uses when a ruleset does
// not set it.

namespace civrules {

/// What every player starts the game with.
struct StartRules {
  std::vector<TechId> techs;
  std::vector<BuildingId> buildings;
  GovernmentId government;
  /// How far a player sees around its start position, as a squared radius.
  int vision_radius_sq = 5;
  /// The fewest tiles that its first unit must be able to reach from a generated start position.
  int min_native_area = 0;
};

/// Who pays gold upkeep: each city, the cities for buildings and the nation for units, or the
/// nation.
enum class GoldUpkeepStyle : std::uint8_t { city, mixed, nation };
template <>
inline constexpr auto names_of<GoldUpkeepStyle> = name_list("City", "Mixed", "Nation");

/// What becomes of a unit whose upkeep in one output cannot be paid.
struct MissingUpkeep {
  /// Units with any of these flags are spared.
  Flags<UnitFlag> protected_flags;
  /// The unit is made to do the first of these that is legal.
  std::vector<ActionId> actions;
  /// Whether a unit that is still there after that is destroyed.
  bool wipe = false;
};

/// The parameters of cities' growth, mood, taxes and upkeep.
struct CityRules {
  /// The squared radius of a city's work area, before effects.
  int radius_sq = 5;
  /// The food that each citizen eats per turn.
  int food_cost = 2;
  /// The luxury that improves one citizen's mood by one step.
  int happy_cost = 2;
  /// Added to the pollution from a city's shields and citizens.
  int base_pollution = -20;
  /// The food needed to grow from size 1, 2 and so on, before the `foodbox` setting.
  std::vector<int> granary_food{20};
  /// The further food for each size beyond that list.
  int granary_food_increment = 10;
  /// The least that a city's own tile yields.
  OutputAmounts min_centre_output;
  /// The largest size that a city may reach by units joining it.
  int add_to_size_limit = 9;
  /// The smallest size at which a city can celebrate.
  int celebrate_size_limit = 3;
  bool angry_citizens = true;
  bool vision_reveals_tiles = false;
  /// If false, every player has the three forced rates, which are in percent.
  bool changeable_tax = true;
  int forced_science = 0;
  int forced_luxury = 100;
  int forced_gold = 0;
  GoldUpkeepStyle gold_upkeep_style = GoldUpkeepStyle::city;
  EnumArray<OutputType, MissingUpkeep, count_of<OutputType>> missing_upkeep;
  /// The points of output that count as one. A tile must yield this much for Output_Inc_Tile, and
  /// Output_Penalty_Tile takes this much away.
  int output_granularity = 1;
  /// Whether units without a home city cost gold.
  bool homeless_gold_upkeep = false;
  /// Whether a celebrating city is spared Output_Penalty_Tile, whatever the effect requires (up to
  /// 3.1).
  bool celebration_spares_tile_penalty = true;
  /// Whether an output counts as at least 0 after its bonuses (from 3.2).
  bool output_never_negative = false;
  /// Whether only a negative total of Output_Bonus_Absolute counts. Otherwise only a positive one
  /// does. The server of 3.2 works this way, though its manual says the opposite.
  bool flat_bonus_only_lowers = false;
  /// Whether Upkeep_Pct scales the upkeep of units, in place of Upkeep_Factor.
  bool upkeep_in_percent = false;
  /// Whether Upkeep_Factor can test the unit's type (from 3.2).
  bool upkeep_sees_unit_type = false;
  /// Whether capitals change only as a turn starts, the primary one has the highest Capital_City,
  /// and prices go by the nearest (from 3.1). Otherwise the newest capital serves for both.
  bool ranks_capitals = false;
  /// Whether each turn starts by taking workers off the tiles that have lost Tile_Workable (from
  /// 3.1). Otherwise they stay until their tile changes or their city is arranged.
  bool rechecks_workable_tiles = false;
};

/// The parameters of citizens' nationality.
struct CitizenRules {
  bool nationality = false;
  /// The chance per turn, per thousand, that one of a city's foreigners takes its owner's
  /// nationality.
  int convert_speed = 50;
  /// The share of a lost city's citizens that must be the loser's for partisans to appear. 0 turns
  /// this test off.
  int partisans_pct = 0;
  /// The share of foreign citizens who take the conqueror's nationality at once.
  int conquest_convert_pct = 0;
  /// Whether a unit that costs citizens has its builder's nationality, instead of theirs.
  bool units_take_builder_nationality = true;
};

/// The parameters of plague.
struct IllnessRules {
  bool on = false;
  /// The risk from crowding that a very large city approaches, in percent.
  int base_factor = 25;
  /// Cities of this size or smaller are safe.
  int min_size = 3;
  /// The weight of trade partners that had the plague lately, in percent.
  int trade_infection = 50;
  /// The weight of the city's pollution, in percent.
  int pollution_factor = 50;
};

/// The formula for the cost of a tech in bulbs.
enum class TechCostStyle : std::uint8_t {
  civ_1_2,
  classic,
  classic_plus,
  experimental,
  experimental_plus,
  linear
};
template <>
inline constexpr auto names_of<TechCostStyle> =
    name_list("Civ I|II", "Classic", "Classic+", "Experimental", "Experimental+", "Linear");

/// Which other players make a tech cheaper by knowing it.
enum class TechLeakage : std::uint8_t { none, embassies, all_players, normal_players };
template <>
inline constexpr auto names_of<TechLeakage> =
    name_list("None", "Embassies", "All Players", "Normal Players");

/// Whether known techs cost bulbs each turn. `cities` multiplies that by the number of cities.
enum class TechUpkeepStyle : std::uint8_t { none, basic, cities };
template <>
inline constexpr auto names_of<TechUpkeepStyle> = name_list("None", "Basic", "Cities");

/// How a tech that a player gets for free is chosen.
enum class FreeTechMethod : std::uint8_t { goal, random, cheapest };
template <>
inline constexpr auto names_of<FreeTechMethod> = name_list("Goal", "Random", "Cheapest");

/// The parameters of gaining, keeping and losing techs.
struct ResearchRules {
  TechCostStyle cost_style = TechCostStyle::civ_1_2;
  /// The bulbs by which the cost formulas are scaled.
  int base_cost = 20;
  /// The least that a cost formula gives.
  int min_cost = 20;
  /// Whether the bulbs that caravans bring are safe from the penalty for a switch in that turn
  /// (from 3.2).
  bool caravan_bulbs_are_free = false;
  TechLeakage leakage = TechLeakage::none;
  TechUpkeepStyle upkeep_style = TechUpkeepStyle::none;
  int upkeep_divider = 100;
  FreeTechMethod free_tech_method = FreeTechMethod::goal;
  /// Each of these allows that way of gaining or losing a tech to leave a hole: a known tech with
  /// an unknown prerequisite.
  bool steal_allows_holes = true;
  bool trade_allows_holes = true;
  bool trade_loss_allows_holes = true;
  bool parasite_allows_holes = true;
  bool loss_allows_holes = true;
};

struct MovementRules {
  /// The number of move fragments in one whole move.
  int fragments = 3;
  /// The most that a step costs a unit with the IgTer flag, in move fragments.
  int igter_cost = 1;
  /// Whether a diagonal step costs more than one across an edge.
  bool pythagorean_diagonal = false;
  /// Whether landing from a transport uses up a unit's moves, unless it is a BeachLander.
  bool slow_invasions = true;
  /// Whether a unit may paradrop onto a transport, on a tile where it could not otherwise be.
  bool paradrop_to_transport = false;
  /// The extras that give their owner a zone of control.
  ExtraSet controlling_extras;
  /// Whether a unit aboard a transport has a zone of control.
  bool cargo_has_control = true;
};

/// The parameters of fights, veterans, pillage and the fall of a nation.
struct CombatRules {
  /// Whether a unit with less than a whole move left attacks with that fraction of its strength.
  bool tired_attack = false;
  bool only_killing_makes_veteran = false;
  /// The gold for each barbarian leader that is captured.
  int ransom_gold = 100;
  /// The veteran levels lost in a paid upgrade, and in an automatic one.
  int upgrade_veteran_loss = 0;
  int autoupgrade_veteran_loss = 0;
  /// Whether a fight promotes nobody if either side has no power.
  bool only_real_fight_makes_veteran = false;
  /// Whether the chance of promotion grows with the opponent's share of the two strengths.
  bool odds_scale_promotion = false;
  bool damage_reduces_bombard_rate = false;
  /// The most firepower that is left: to a BadWallAttacker against walls; to a BadCityDefender in a
  /// city; against the bonus LowFirepower; and to both when a ship shells the shore.
  int low_firepower_against_walls = 1;
  int low_firepower_in_port = 1;
  int low_firepower_by_bonus = 1;
  int low_firepower_across_shore = 1;
  /// The share of a city's citizens that a nuclear blast kills.
  int nuke_population_loss_pct = 50;
  /// Whether that loss is rounded to the nearest citizen, and not down.
  bool rounds_nuke_loss = false;
  /// The chance that a unit in a city survives the blast.
  int nuke_survival_pct = 0;
  /// Whether an attack never ends a city of size 1. From 3.2 a ruleset needs an effect for that.
  bool attacks_spare_last_citizen = false;
  /// The defence bonus of a unit that is fortified or in a city. Later versions have an effect.
  int built_in_fortify_pct = 50;
  /// Whether units heal by resting, in cities and when fortified, without any effect.
  bool has_built_in_healing = true;
  /// Whether a unit that heals just as much as `killunhomed` takes still loses a hit point.
  bool homeless_always_weaken = true;
  /// Whether the player may choose which extra to pillage.
  bool pillage_select = true;
  bool civil_war = true;
  bool game_loss_brings_civil_war = false;
  bool game_loss_brings_barbarians = false;
  /// Whether the killer of a GameLoss unit takes gold, maps, techs and cities from its owner.
  bool game_loss_brings_loot = false;
  /// What each celebrating city, and each city in disorder, adds to the chance of civil war.
  int civil_war_bonus_celebrating = -5;
  int civil_war_bonus_unhappy = 5;
  /// The role BarbarianBoatTech, if some unit type has it: barbarians sail such a boat once it is
  /// common in the world.
  std::optional<UnitRole> advanced_barbarian_boat;
};

/// The parameters of the actions of diplomats and spies.
struct CovertRules {
  /// These two are added to the victim's gold in the formulas for the prices.
  int base_bribe_cost = 750;
  int base_incite_cost = 1000;
  /// The weights of the shield costs of a city's buildings and units in the price of inciting it.
  int incite_building_factor = 1;
  int incite_unit_factor = 2;
  /// Scales the whole price of inciting, in percent.
  int incite_total_factor = 100;
  bool poison_empties_food_stock = false;
};

/// The parameters of terrain changes and map generation. Each requirement is a percentage of the
/// adjacent tiles, and 101 forbids the change.
struct LandscapeRules {
  int ocean_reclaim_requirement = 101;
  int land_channel_requirement = 101;
  int thaw_requirement = 101;
  int freeze_requirement = 101;
  /// A generated body of water with at most this many tiles becomes a lake.
  int lake_max_size = 0;
  /// Whether resources are also generated on water far from land.
  bool ocean_resources = false;
};

/// How far national borders reach from a city.
struct BorderRules {
  int city_radius_sq = 17;
  /// Added to the squared radius for each citizen, up to a limit.
  int size_effect = 1;
  /// Added to a city's squared work radius, to give the area that no rival claim can take.
  int permanent_radius_sq = 0;
  /// Whether Tile_Claimable decides what a city or base may claim, in place of the built-in rules
  /// about continents and water (from 3.3).
  bool claims_by_effect = false;
  /// Whether a city or base on water claims bays, as one on land does (up to 3.1).
  bool water_sources_claim_bays = true;
  /// Whether a city's own tile has an owner even if the `borders` setting is off (from 3.1).
  bool centres_always_claimed = false;
};

/// The kinds of trade route. "ic" means intercontinental.
enum class TradeRouteKind : std::uint8_t {
  national,
  national_ic,
  international,
  international_ic,
  ally,
  ally_ic,
  enemy,
  enemy_ic,
  team,
  team_ic
};
template <>
inline constexpr auto names_of<TradeRouteKind> = name_list(
    "National", "NationalIC", "IN", "INIC", "Ally", "AllyIC", "Enemy", "EnemyIC", "Team", "TeamIC");

/// What happens to a trade route that is no longer allowed.
enum class TradeRouteCancelling : std::uint8_t { active, inactive, cancel };
template <>
inline constexpr auto names_of<TradeRouteCancelling> = name_list("Active", "Inactive", "Cancel");

/// What a player gets, once, for establishing a trade route.
enum class TradeRouteBonus : std::uint8_t { none, gold, science, both };
template <>
inline constexpr auto names_of<TradeRouteBonus> = name_list("None", "Gold", "Science", "Both");

/// The parameters of one kind of trade route.
struct TradeRouteRules {
  /// Scales the route's trade, in percent.
  int pct = 100;
  TradeRouteCancelling cancelling = TradeRouteCancelling::active;
  TradeRouteBonus bonus = TradeRouteBonus::none;
};

struct TradeRules {
  EnumArray<TradeRouteKind, TradeRouteRules, count_of<TradeRouteKind>> routes;
  /// Whether a caravan's goods are chosen when it arrives, instead of when it sets out.
  bool goods_chosen_on_arrival = false;
  /// The least trade that a route brings a city, unless its goods give that end a share of 0.
  int min_route_value = 0;
  /// Whether a new route shows the caravan's home city to the owner of the other end.
  bool reveals_partner = true;
  /// Whether Trade_Revenue_Bonus can test the caravan's type (from 3.2).
  bool bonus_sees_unit_type = false;
};

/// How culture grows, and what it brings.
struct CultureRules {
  int victory_min_points = 1000;
  /// By how much the best player's culture must exceed the second best's.
  int victory_lead_pct = 300;
  /// What accumulated culture adds to itself each turn, per thousand.
  int history_interest_pml = 0;
  /// What a point of culture adds to a city's migration score, in thousandths.
  int migration_pml = 50;
};

/// How a change of government goes.
struct RevolutionRules {
  /// Whether a change that needs no anarchy waits for the end of the turn (from 3.2).
  bool waits_for_turn_end = false;
  /// Whether, with more players, it takes more revolutions to shorten a quickening anarchy by one
  /// turn (from 3.2).
  bool quickens_by_player_count = false;
};

struct CalendarRules {
  int start_year = -4000;
  bool skip_year_0 = true;
  /// The number of parts, such as months, in a year. 0 if years are not divided.
  int fragments = 0;
  std::vector<std::string> fragment_names;
  /// The suffixes of years after and before year 0.
  std::string positive_label = "CE";
  std::string negative_label = "BCE";
};

/// Switches for the requirements whose meaning differs between dialects.
struct RequirementSemantics {
  /// MinCulture and MinForeignPct at Traderoute give maybe in place of no (up to 3.0).
  bool routes_leave_maybe = true;
  /// CityStatus at Traderoute skips the city itself (3.1).
  bool status_of_partners_only = false;
  /// Activity tells sentry, goto and explore from idle (Freeciv21).
  bool exact_activity = false;
  /// Good also holds for goods that a city provides to itself (from 3.2).
  bool self_provided_goods = false;
};

}  // namespace civrules
