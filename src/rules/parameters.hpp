#pragma once

#include <cstdint>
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
  int vision_radius_sq = 5;
};

enum class GoldUpkeepStyle : std::uint8_t { city, mixed, nation };
template <>
inline constexpr auto names_of<GoldUpkeepStyle> = name_list("City", "Mixed", "Nation");

/// What becomes of a unit whose upkeep in one output cannot be paid.
struct MissingUpkeep {
  Flags<UnitFlag> protected_flags;
  std::vector<ActionId> actions;
  bool wipe = false;
};

struct CityRules {
  int radius_sq = 5;
  int food_cost = 2;
  int happy_cost = 2;
  int base_pollution = -20;
  std::vector<int> granary_food{20};
  int granary_food_increment = 10;
  OutputAmounts min_centre_output;
  int add_to_size_limit = 9;
  int celebrate_size_limit = 3;
  bool angry_citizens = true;
  bool vision_reveals_tiles = false;
  bool changeable_tax = true;
  int forced_science = 0;
  int forced_luxury = 100;
  int forced_gold = 0;
  GoldUpkeepStyle gold_upkeep_style = GoldUpkeepStyle::city;
  EnumArray<OutputType, MissingUpkeep, count_of<OutputType>> missing_upkeep;
};

struct CitizenRules {
  bool nationality = false;
  /// Per thousand.
  int convert_speed = 50;
  int partisans_pct = 0;
  int conquest_convert_pct = 0;
};

struct IllnessRules {
  bool on = false;
  int base_factor = 25;
  int min_size = 3;
  int trade_infection = 50;
  int pollution_factor = 50;
};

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

enum class TechLeakage : std::uint8_t { none, embassies, all_players, normal_players };
template <>
inline constexpr auto names_of<TechLeakage> =
    name_list("None", "Embassies", "All Players", "Normal Players");

enum class TechUpkeepStyle : std::uint8_t { none, basic, cities };
template <>
inline constexpr auto names_of<TechUpkeepStyle> = name_list("None", "Basic", "Cities");

enum class FreeTechMethod : std::uint8_t { goal, random, cheapest };
template <>
inline constexpr auto names_of<FreeTechMethod> = name_list("Goal", "Random", "Cheapest");

struct ResearchRules {
  TechCostStyle cost_style = TechCostStyle::civ_1_2;
  int base_cost = 20;
  TechLeakage leakage = TechLeakage::none;
  TechUpkeepStyle upkeep_style = TechUpkeepStyle::none;
  int upkeep_divider = 100;
  FreeTechMethod free_tech_method = FreeTechMethod::goal;
  bool steal_allows_holes = true;
  bool trade_allows_holes = true;
  bool trade_loss_allows_holes = true;
  bool parasite_allows_holes = true;
  bool loss_allows_holes = true;
};

struct MovementRules {
  int fragments = 3;
  /// In move fragments.
  int igter_cost = 1;
  bool pythagorean_diagonal = false;
  bool slow_invasions = true;
  bool paradrop_to_transport = false;
};

struct CombatRules {
  bool tired_attack = false;
  bool only_killing_makes_veteran = false;
  int ransom_gold = 100;
  int upgrade_veteran_loss = 0;
  int autoupgrade_veteran_loss = 0;
  Flags<UnitFlag> never_auto_attack;
  bool pillage_select = true;
  bool civil_war = true;
  bool game_loss_brings_civil_war = false;
  bool game_loss_brings_barbarians = false;
};

/// The parameters of the actions of diplomats and spies.
struct CovertRules {
  int base_bribe_cost = 750;
  int base_incite_cost = 1000;
  int incite_building_factor = 1;
  int incite_unit_factor = 2;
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
  int lake_max_size = 0;
  bool ocean_resources = false;
};

struct BorderRules {
  int city_radius_sq = 17;
  int size_effect = 1;
  int permanent_radius_sq = 0;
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

struct TradeRouteRules {
  int pct = 100;
  TradeRouteCancelling cancelling = TradeRouteCancelling::active;
  TradeRouteBonus bonus = TradeRouteBonus::none;
};

struct TradeRules {
  EnumArray<TradeRouteKind, TradeRouteRules, count_of<TradeRouteKind>> routes;
  bool goods_chosen_on_arrival = false;
};

struct CultureRules {
  int victory_min_points = 1000;
  int victory_lead_pct = 300;
};

struct CalendarRules {
  int start_year = -4000;
  bool skip_year_0 = true;
  int fragments = 0;
  std::vector<std::string> fragment_names;
  std::string positive_label = "CE";
  std::string negative_label = "BCE";
};

/// Switches for the requirements whose meaning differs between dialects.
struct RequirementSemantics {
  /// MinCulture and MinForeignPct at Traderoute give maybe in place of no (up to 3.2).
  bool routes_leave_maybe = true;
  /// CityStatus at Traderoute skips the city itself (3.1).
  bool status_of_partners_only = false;
  /// Activity tells sentry, goto and explore from idle (Freeciv21).
  bool exact_activity = false;
  /// Good also holds for goods that a city provides to itself (from 3.3).
  bool self_provided_goods = false;
};

}  // namespace civrules
