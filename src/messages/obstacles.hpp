#pragma once

#include <optional>
#include <string_view>

namespace civrules {

/// What is in the way of a build, a move, an action or a treaty. It has no parts and costs nothing
/// to make, so planners can ask for it in their loops. It becomes a phrase in a refusal.
struct Obstacle {
  /// Clients and saved games know it by this name, so keep it.
  const char* name;
  /// A phrase that can follow a colon.
  const char* english;

  bool operator==(const Obstacle& other) const { return std::string_view(name) == other.name; }
};

inline std::optional<Obstacle> unless(bool is_fine, Obstacle otherwise) {
  return is_fine ? std::nullopt : std::optional(otherwise);
}

}  // namespace civrules

namespace civrules::obstacle {

// Building and buying.
inline constexpr Obstacle requirements_unmet{"requirements_unmet", "its requirements are not met"};
inline constexpr Obstacle never_buildable{"never_buildable", "it can never be built"};
inline constexpr Obstacle obsolete{"obsolete", "it is obsolete"};
inline constexpr Obstacle built_already{"built_already", "it has been built already"};
inline constexpr Obstacle city_has_it{"city_has_it", "the city has it already"};
inline constexpr Obstacle only_one_allowed{"only_one_allowed", "you may have only one"};
inline constexpr Obstacle needs_tech{"needs_tech", "it needs a tech that you lack"};
inline constexpr Obstacle needs_government{"needs_government", "it needs another government"};
inline constexpr Obstacle needs_building{"needs_building",
                                         "it needs a building that the city lacks"};
inline constexpr Obstacle needs_impossible_building{"needs_impossible_building",
                                                    "it needs a building that you cannot have"};
inline constexpr Obstacle not_for_barbarians{"not_for_barbarians", "barbarians do not build it"};
inline constexpr Obstacle only_for_barbarians{"only_for_barbarians", "only barbarians build it"};
inline constexpr Obstacle no_nuclear_weapons{"no_nuclear_weapons",
                                             "nuclear weapons are not yet possible"};
inline constexpr Obstacle no_space_race{"no_space_race", "the space race has not begun"};
inline constexpr Obstacle spaceship_full{"spaceship_full", "the spaceship takes no more of these"};
inline constexpr Obstacle could_not_leave_city{"could_not_leave_city",
                                               "it could not leave the city"};
inline constexpr Obstacle no_unit_slots{"no_unit_slots", "the city cannot support more such units"};
inline constexpr Obstacle too_few_citizens{"too_few_citizens",
                                           "the city is too small to spare the citizens"};
inline constexpr Obstacle bought_something_else{"bought_something_else",
                                                "it has bought something else this turn"};
inline constexpr Obstacle bought_this_turn{"bought_this_turn",
                                           "the city has bought once this turn"};
inline constexpr Obstacle founded_this_turn{"founded_this_turn", "the city was founded this turn"};
inline constexpr Obstacle disorder_forbids_units{"disorder_forbids_units",
                                                 "a city in disorder cannot buy units"};
inline constexpr Obstacle paid_already{"paid_already", "it is paid for already"};
inline constexpr Obstacle not_for_sale{"not_for_sale", "it is not for sale"};
inline constexpr Obstacle sold_this_turn{"sold_this_turn", "the city has sold once this turn"};
inline constexpr Obstacle city_has_none{"city_has_none", "it has none"};

// Citizens.
inline constexpr Obstacle tile_worked_already{"tile_worked_already", "it works it already"};
inline constexpr Obstacle tile_not_worked{"tile_not_worked", "it does not work it"};
inline constexpr Obstacle tile_out_of_reach{"tile_out_of_reach",
                                            "it is out of reach, or somebody else's"};
inline constexpr Obstacle tile_is_centre{"tile_is_centre", "it is the city's own"};
inline constexpr Obstacle no_spare_specialist{"no_spare_specialist",
                                              "it has no specialist to send; free a tile first"};
inline constexpr Obstacle specialist_requirements_unmet{"specialist_requirements_unmet",
                                                        "their requirements are not met"};

// Founding cities, and trade.
inline constexpr Obstacle no_new_cities{"no_new_cities", "this scenario allows no new cities"};
inline constexpr Obstacle terrain_allows_no_city{"terrain_allows_no_city",
                                                 "no city can stand on this terrain"};
inline constexpr Obstacle city_too_near{"city_too_near", "another city is too near"};
inline constexpr Obstacle no_home_city{"no_home_city", "it has no home city"};
inline constexpr Obstacle cannot_trade{"cannot_trade", "its home city cannot trade with that one"};
inline constexpr Obstacle route_exists{"route_exists", "the two cities have a route already"};
inline constexpr Obstacle no_room_for_route{"no_room_for_route",
                                            "one of the cities has no room for the route"};

// Moving.
inline constexpr Obstacle no_moves_left{"no_moves_left", "it has no moves left"};
inline constexpr Obstacle too_few_moves{"too_few_moves", "it has too few moves left"};
inline constexpr Obstacle immobile{"immobile", "it cannot move"};
inline constexpr Obstacle tile_not_adjacent{"tile_not_adjacent", "the tile is not next to it"};
inline constexpr Obstacle there_already{"there_already", "it is there already"};
inline constexpr Obstacle no_known_path{"no_known_path", "you know of no way"};
inline constexpr Obstacle path_lost{"path_lost", "no way there is known"};
inline constexpr Obstacle would_run_out_of_fuel{"would_run_out_of_fuel",
                                                "it would run out of fuel"};
inline constexpr Obstacle keeps_to_own_terrain{"keeps_to_own_terrain",
                                               "it keeps to its own terrain"};
inline constexpr Obstacle keeps_to_coast{"keeps_to_coast", "it must keep to the coast"};
inline constexpr Obstacle no_road{"no_road", "no road leads there"};
inline constexpr Obstacle impassable_terrain{"impassable_terrain",
                                             "it cannot travel on that terrain"};
inline constexpr Obstacle foreign_city{"foreign_city", "that city is not an ally's"};
inline constexpr Obstacle foreign_unit{"foreign_unit", "another player's unit is in the way"};
inline constexpr Obstacle closed_by_peace{"closed_by_peace",
                                          "a peace treaty closes that territory to it"};
inline constexpr Obstacle zone_of_control{
    "zone_of_control", "it would pass from one enemy zone of control to another"};
inline constexpr Obstacle moves_at_random{"moves_at_random", "it goes where it will"};
inline constexpr Obstacle step_not_enabled{"step_not_enabled",
                                           "the rules do not let it go that way"};
inline constexpr Obstacle no_hut_there{"no_hut_there", "there is no hut for it there"};
inline constexpr Obstacle no_base_there{"no_base_there", "there is no base for it to take there"};
inline constexpr Obstacle not_its_cargo{"not_its_cargo", "that unit is not aboard it"};
inline constexpr Obstacle no_transport{"no_transport", "no such transport here can take it"};
inline constexpr Obstacle not_aboard{"not_aboard", "it is not aboard"};
inline constexpr Obstacle cannot_get_off{"cannot_get_off", "it cannot get off here"};
inline constexpr Obstacle unloads_only_in_city{
    "unloads_only_in_city", "it can leave its transport only in a city or a base"};

// Work on the land, and other activities.
inline constexpr Obstacle not_a_worker{"not_a_worker", "it is no worker"};
inline constexpr Obstacle work_not_enabled{"work_not_enabled",
                                           "the rules do not let this unit do that here"};
inline constexpr Obstacle not_an_activity_to_start{"not_an_activity_to_start",
                                                   "that is not something to start"};
inline constexpr Obstacle tile_has_it{"tile_has_it", "the tile has that already"};
inline constexpr Obstacle conflicting_work{"conflicting_work",
                                           "another unit's work there conflicts with it"};
inline constexpr Obstacle nothing_to_build{"nothing_to_build",
                                           "there is nothing of the kind to build there"};
inline constexpr Obstacle nothing_to_remove{"nothing_to_remove",
                                            "there is nothing of the kind there"};
inline constexpr Obstacle not_removable{"not_removable", "it cannot be removed"};
inline constexpr Obstacle pillage_other_first{"pillage_other_first",
                                              "something else must be pillaged first"};
inline constexpr Obstacle terrain_forbids{"terrain_forbids", "the terrain does not allow it"};
inline constexpr Obstacle terrain_cannot_change{"terrain_cannot_change",
                                                "this terrain cannot be changed that way"};
inline constexpr Obstacle surroundings_forbid{"surroundings_forbid",
                                              "the surroundings do not allow it"};
inline constexpr Obstacle cannot_irrigate{"cannot_irrigate",
                                          "it lacks water nearby, or the knowledge"};
inline constexpr Obstacle cannot_stay_long{"cannot_stay_long", "it cannot stay there for long"};

// Upgrading and converting.
inline constexpr Obstacle no_newer_type{"no_newer_type", "you cannot build a newer type"};
inline constexpr Obstacle no_other_form{"no_other_form", "it has no other form"};
inline constexpr Obstacle converting{"converting", "it is converting"};
inline constexpr Obstacle cargo_would_not_fit{"cargo_would_not_fit",
                                              "the new type could not hold its cargo"};
inline constexpr Obstacle new_type_could_not_stay{"new_type_could_not_stay",
                                                  "the new type could not stay where it is"};

// Any action.
inline constexpr Obstacle no_such_action{"no_such_action", "the game does not have that action"};
inline constexpr Obstacle not_enabled{"not_enabled", "the rules do not allow it here"};
inline constexpr Obstacle unit_type_cannot{"unit_type_cannot", "this kind of unit cannot do that"};
inline constexpr Obstacle blocked_by_action{"blocked_by_action",
                                            "another action takes precedence there"};
inline constexpr Obstacle target_too_near{"target_too_near", "the target is too near"};
inline constexpr Obstacle target_too_far{"target_too_far", "the target is too far away"};
inline constexpr Obstacle unknown_tile{"unknown_tile", "you do not know that tile"};
inline constexpr Obstacle no_known_city_there{"no_known_city_there", "you know of no city there"};
inline constexpr Obstacle no_visible_unit_there{"no_visible_unit_there", "you see no unit there"};
inline constexpr Obstacle no_such_visible_unit{"no_such_visible_unit", "you see no such unit"};
inline constexpr Obstacle price_too_high{"price_too_high", "they ask more gold than that"};

// Fighting.
inline constexpr Obstacle not_at_war{"not_at_war", "you are not at war with them"};
inline constexpr Obstacle no_enemy_there{"no_enemy_there", "there is no enemy to strike there"};
inline constexpr Obstacle units_unreachable{"units_unreachable", "it cannot reach the units there"};
inline constexpr Obstacle cannot_attack_terrain{"cannot_attack_terrain",
                                                "it cannot attack onto that terrain"};
inline constexpr Obstacle units_can_defend{"units_can_defend",
                                           "some unit there can still defend itself"};
inline constexpr Obstacle no_ransom_there{"no_ransom_there",
                                          "only barbarian leaders can be held to ransom"};
inline constexpr Obstacle no_agent_there{"no_agent_there",
                                         "there is no agent there that it could fight"};
inline constexpr Obstacle needs_target_building{"needs_target_building", "name a building"};
inline constexpr Obstacle takes_no_building{"takes_no_building", "that action takes no building"};
inline constexpr Obstacle no_city_to_flee_to{"no_city_to_flee_to", "you have no city to flee to"};
inline constexpr Obstacle units_in_city{"units_in_city", "units in a city cannot be captured"};
inline constexpr Obstacle cannot_own_units{"cannot_own_units", "you cannot have those units"};

// Particular actions.
inline constexpr Obstacle must_be_rested{"must_be_rested", "it must be rested to jump"};
inline constexpr Obstacle tile_held{"tile_held", "another player holds that tile"};
inline constexpr Obstacle cannot_land{"cannot_land", "it cannot land there"};
inline constexpr Obstacle airlift_needs_own_cities{
    "airlift_needs_own_cities", "an airlift goes from one of your cities to another"};
inline constexpr Obstacle could_not_stay{"could_not_stay", "it could not stay there"};
inline constexpr Obstacle no_airlift_left{"no_airlift_left",
                                          "both cities need an airlift to spare"};
inline constexpr Obstacle city_full{"city_full", "the city cannot take in more citizens"};
inline constexpr Obstacle city_needs_no_shields{"city_needs_no_shields",
                                                "the city needs no more shields"};
inline constexpr Obstacle home_already{"home_already", "that is its home already"};
inline constexpr Obstacle own_city{"own_city", "the city is yours"};
inline constexpr Obstacle not_own_city{"not_own_city", "the city is not yours"};
inline constexpr Obstacle embassy_exists{"embassy_exists", "you have an embassy with them already"};
inline constexpr Obstacle no_gold_to_steal{"no_gold_to_steal", "they have no gold"};
inline constexpr Obstacle theft_needs_embassy{"theft_needs_embassy",
                                              "without an embassy you cannot tell what they know"};
inline constexpr Obstacle tech_not_stealable{"tech_not_stealable",
                                             "name a tech that you can steal"};
inline constexpr Obstacle cannot_own_unit{"cannot_own_unit", "you cannot have that unit"};
inline constexpr Obstacle unit_unhurt{"unit_unhurt", "that unit is unhurt"};

// Research.
inline constexpr Obstacle tech_known{"tech_known", "you know it already"};
inline constexpr Obstacle prerequisites_missing{"prerequisites_missing",
                                                "you lack what leads to it; make it your goal"};
inline constexpr Obstacle tech_unreachable{"tech_unreachable", "no research leads there"};

// Treaties.
inline constexpr Obstacle no_contact{"no_contact",
                                     "you have neither recent contact with them nor an embassy"};
inline constexpr Obstacle bad_clause_count{"bad_clause_count",
                                           "a treaty has from 1 to 100 clauses"};
inline constexpr Obstacle no_such_clause{"no_such_clause", "there is no such clause"};
inline constexpr Obstacle clause_not_in_rules{"clause_not_in_rules",
                                              "the rules have no such clause"};
inline constexpr Obstacle clause_requirements_unmet{
    "clause_requirements_unmet", "the two sides do not meet the requirements of a clause"};
inline constexpr Obstacle third_party_clause{"third_party_clause", "a clause names a third party"};
inline constexpr Obstacle repeated_clause{"repeated_clause",
                                          "two clauses are about the same thing"};
inline constexpr Obstacle cease_fire_needs_war{"cease_fire_needs_war", "a cease-fire needs a war"};
inline constexpr Obstacle at_peace_already{"at_peace_already", "you have made peace already"};
inline constexpr Obstacle allied_already{"allied_already", "you are allies already"};
inline constexpr Obstacle at_war_with_ally{"at_war_with_ally",
                                           "one side is at war with an ally of the other"};
inline constexpr Obstacle tech_not_tradable{"tech_not_tradable", "that tech cannot be traded"};
inline constexpr Obstacle tech_cannot_pass{"tech_cannot_pass",
                                           "that tech cannot pass from one to the other"};
inline constexpr Obstacle gold_not_tradable{"gold_not_tradable", "that gold cannot be traded"};
inline constexpr Obstacle gold_missing{"gold_missing", "the gold is not there"};
inline constexpr Obstacle cities_not_tradable{"cities_not_tradable", "cities cannot be traded"};
inline constexpr Obstacle city_not_givable{
    "city_not_givable", "only a city of one's own can be given, and not the capital"};
inline constexpr Obstacle no_such_known_city{"no_such_known_city", "you know of no such city"};
inline constexpr Obstacle no_treaty{"no_treaty", "you have no treaty with them"};
inline constexpr Obstacle team_mates{"team_mates", "they are your team mates"};
inline constexpr Obstacle senate_forbids{"senate_forbids",
                                         "the senate will not allow it without a grievance"};

// Policies, and placing extras.

inline constexpr Obstacle in_force_already{"in_force_already", "it is in force already"};
inline constexpr Obstacle policy_requirements_unmet{"policy_requirements_unmet",
                                                    "you do not meet its requirements"};
inline constexpr Obstacle policy_changed_lately{"policy_changed_lately", "it changed too recently"};
inline constexpr Obstacle not_placeable{"not_placeable", "infrastructure points cannot buy it"};
inline constexpr Obstacle tile_not_yours_in_sight{"tile_not_yours_in_sight",
                                                  "the tile must be yours, and in sight"};
inline constexpr Obstacle tile_under_work{"tile_under_work", "other work is going on there"};
inline constexpr Obstacle tile_unfit_for_placing{
    "tile_unfit_for_placing", "the tile has it, or does not meet its requirements"};

// The operator's `give` and `take`.
inline constexpr Obstacle needs_player{"needs_player", "it is for a player"};
inline constexpr Obstacle needs_city{"needs_city", "it is for a city"};
inline constexpr Obstacle needs_tile{"needs_tile", "it is for a tile"};
inline constexpr Obstacle not_givable{"not_givable", "it is not a thing to have"};

}  // namespace civrules::obstacle
