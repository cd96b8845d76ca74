#pragma once

#include <cstdint>
#include <string_view>

#include "messages/obstacles.hpp"
#include "messages/statement.hpp"
#include "rules/catalog.hpp"

// Every reason for which a command can be refused. game/messages/refuse.hpp makes refusals.

namespace civrules {

struct BuildItem;

template <class... Parts>
struct RefusalKind : StatementKind<Parts...> {
  using StatementKind<Parts...>::StatementKind;
};

}  // namespace civrules

namespace civrules::refusal {

// Any command.
inline constexpr RefusalKind<> needs_actor{
    "needs_actor", {}, "That command needs a player to give it."};
inline constexpr RefusalKind<> operator_only{"operator_only", {}, "Only the operator may do that."};
inline constexpr RefusalKind<> game_over{"game_over", {}, "The game is over."};
inline constexpr RefusalKind<> out_of_game{"out_of_game", {}, "You are out of the game."};
inline constexpr RefusalKind<> turn_ended_already{
    "turn_ended_already", {}, "You have ended this turn already."};
/// A line of a saved game's journal that this release cannot read.
inline constexpr RefusalKind<std::string_view> unreadable_command{
    "unreadable_command", {"cause"}, "{cause}."};
inline constexpr RefusalKind<std::string_view> not_saved{
    "not_saved", {"cause"}, "Nothing was done, and nothing is lost: {cause}"};
inline constexpr RefusalKind<std::string_view> name_taken{
    "name_taken", {"name"}, "The name \"{name}\" is taken."};
inline constexpr RefusalKind<std::int64_t> bad_name{
    "bad_name", {"most"}, "A name has from 1 to {most} printable characters."};

// Things that do not exist. One answer serves for a unit or a city that is hidden or foreign.
inline constexpr RefusalKind<> no_such_unit{"no_such_unit", {}, "You have no such unit."};
inline constexpr RefusalKind<> no_such_city{"no_such_city", {}, "You have no such city."};
inline constexpr RefusalKind<> no_such_tile{"no_such_tile", {}, "There is no such tile."};
inline constexpr RefusalKind<> no_such_player{"no_such_player", {}, "There is no such player."};
inline constexpr RefusalKind<> no_such_living_player{
    "no_such_living_player", {}, "There is no such living player."};
inline constexpr RefusalKind<> no_such_other_player{
    "no_such_other_player", {}, "There is no such other player."};
inline constexpr RefusalKind<> no_such_subject{
    "no_such_subject", {}, "There is no such player, city, unit or tile."};
inline constexpr RefusalKind<> no_such_item{"no_such_item", {}, "There is no such thing to build."};
inline constexpr RefusalKind<> no_such_building{
    "no_such_building", {}, "There is no such building."};
inline constexpr RefusalKind<> no_such_specialist{
    "no_such_specialist", {}, "There is no such specialist."};
inline constexpr RefusalKind<> no_such_tech{"no_such_tech", {}, "There is no such tech."};
inline constexpr RefusalKind<> no_such_government{
    "no_such_government", {}, "There is no such government."};
inline constexpr RefusalKind<> no_such_policy{"no_such_policy", {}, "There is no such policy."};
inline constexpr RefusalKind<> no_such_work{"no_such_work", {}, "There is no such work."};
inline constexpr RefusalKind<> no_such_action_or_target{
    "no_such_action_or_target", {}, "There is no such action or target."};
inline constexpr RefusalKind<> no_such_terrain{"no_such_terrain", {}, "There is no such terrain."};
inline constexpr RefusalKind<> no_such_tile_terrain_or_extra{
    "no_such_tile_terrain_or_extra", {}, "There is no such tile, terrain or extra."};
inline constexpr RefusalKind<> no_such_nation{"no_such_nation", {}, "There is no such nation."};
inline constexpr RefusalKind<> no_such_unit_type{
    "no_such_unit_type", {}, "There is no such unit type."};
inline constexpr RefusalKind<> no_such_event{"no_such_event", {}, "There is no such event."};
inline constexpr RefusalKind<> no_such_field{"no_such_field", {}, "That has no such field."};
inline constexpr RefusalKind<> no_such_thing{"no_such_thing", {}, "There is no such thing."};
inline constexpr RefusalKind<std::string_view> no_such_setting{
    "no_such_setting", {"name"}, "There is no setting \"{name}\"."};

// Orders to units.
inline constexpr RefusalKind<UnitId, Obstacle> cannot_move{
    "cannot_move", {"unit", "obstacle"}, "{unit} cannot move: {obstacle}."};
inline constexpr RefusalKind<UnitId, Obstacle> cannot_move_there{
    "cannot_move_there", {"unit", "obstacle"}, "{unit} cannot move there: {obstacle}."};
inline constexpr RefusalKind<UnitId, Statement> cannot_attack{
    "cannot_attack", {"unit", "obstacle"}, "{unit} cannot attack there: {obstacle}."};
inline constexpr RefusalKind<UnitId, Obstacle> cannot_go{
    "cannot_go", {"unit", "obstacle"}, "{unit} cannot go there: {obstacle}."};
inline constexpr RefusalKind<UnitId, Obstacle> cannot_explore{
    "cannot_explore", {"unit", "obstacle"}, "{unit} cannot explore: {obstacle}."};
inline constexpr RefusalKind<UnitId, Obstacle> cannot_improve_land{
    "cannot_improve_land", {"unit", "obstacle"}, "{unit} cannot improve the land: {obstacle}."};
inline constexpr RefusalKind<UnitId, Obstacle> cannot_start_activity{
    "cannot_start_activity", {"unit", "obstacle"}, "{unit} cannot do that: {obstacle}."};
inline constexpr RefusalKind<UnitId, DefinitionMention, Statement> cannot_act{
    "cannot_act", {"unit", "action", "obstacle"}, "{unit} cannot do \"{action}\": {obstacle}."};
inline constexpr RefusalKind<UnitId, Obstacle> cannot_board{
    "cannot_board", {"unit", "obstacle"}, "{unit} cannot board: {obstacle}."};
inline constexpr RefusalKind<UnitId, Obstacle> cannot_unload{
    "cannot_unload", {"unit", "obstacle"}, "{unit} cannot unload: {obstacle}."};

// Orders to cities.
inline constexpr RefusalKind<CityId, BuildItem, Obstacle> cannot_build{
    "cannot_build", {"city", "item", "obstacle"}, "{city} cannot build {item}: {obstacle}."};
inline constexpr RefusalKind<CityId, BuildItem, Obstacle> cannot_buy{
    "cannot_buy", {"city", "item", "obstacle"}, "{city} cannot buy {item}: {obstacle}."};
inline constexpr RefusalKind<BuildItem, std::int64_t, std::int64_t> cannot_afford{
    "cannot_afford", {"item", "price", "gold"}, "{item} costs {price} gold, and you have {gold}."};
inline constexpr RefusalKind<CityId, BuildingId, Obstacle> cannot_sell{
    "cannot_sell", {"city", "building", "obstacle"}, "{city} cannot sell {building}: {obstacle}."};
inline constexpr RefusalKind<std::int64_t> worklist_too_long{
    "worklist_too_long", {"most"}, "A queue holds at most {most} things."};
inline constexpr RefusalKind<CityId, Obstacle> cannot_work_tile{
    "cannot_work_tile", {"city", "obstacle"}, "{city} cannot work that tile: {obstacle}."};
inline constexpr RefusalKind<CityId, Obstacle> cannot_free_tile{
    "cannot_free_tile", {"city", "obstacle"}, "{city} cannot free that tile: {obstacle}."};
inline constexpr RefusalKind<CityId, NamedDefinition> no_specialist_of_type{
    "no_specialist_of_type", {"city", "specialist"}, "{city} has no {specialist}."};
inline constexpr RefusalKind<CityId, NamedDefinition, Obstacle> cannot_employ{
    "cannot_employ",
    {"city", "specialist", "obstacle"},
    "{city} cannot have {specialist}: {obstacle}."};
inline constexpr RefusalKind<std::int64_t> bad_weight{
    "bad_weight", {"most"}, "A weight is from -{most} to {most}."};

// Government, research, diplomacy and the spaceship.
inline constexpr RefusalKind<> bad_rates{
    "bad_rates", {}, "The rates are multiples of 10 that add up to 100."};
inline constexpr RefusalKind<std::int64_t> rate_too_high{
    "rate_too_high", {"most"}, "Your government allows no rate above {most}."};
inline constexpr RefusalKind<TechId, Obstacle> cannot_research{
    "cannot_research", {"tech", "obstacle"}, "You cannot research {tech}: {obstacle}."};
inline constexpr RefusalKind<TechId, Obstacle> cannot_aim_for{
    "cannot_aim_for", {"tech", "obstacle"}, "You cannot aim for {tech}: {obstacle}."};
inline constexpr RefusalKind<NamedDefinition> same_government{
    "same_government", {"government"}, "Your government is {government} already."};
inline constexpr RefusalKind<NamedDefinition, std::string_view> government_needs{
    "government_needs", {"government", "requirements"}, "{government} needs {requirements}."};
inline constexpr RefusalKind<NamedDefinition, std::int64_t, std::int64_t, std::int64_t>
    bad_policy_value{"bad_policy_value",
                     {"policy", "least", "most", "step"},
                     "{policy} goes from {least} to {most} in steps of {step}."};
inline constexpr RefusalKind<Obstacle> cannot_propose{
    "cannot_propose", {"obstacle"}, "You cannot propose that: {obstacle}."};
inline constexpr RefusalKind<Obstacle> cannot_sign{
    "cannot_sign", {"obstacle"}, "You cannot sign that: {obstacle}."};
inline constexpr RefusalKind<Obstacle> cannot_cancel_treaty{
    "cannot_cancel_treaty", {"obstacle"}, "You cannot break with them: {obstacle}."};
inline constexpr RefusalKind<> no_proposal{"no_proposal", {}, "They have proposed nothing."};
inline constexpr RefusalKind<> no_such_option{
    "no_such_option", {}, "You have no open choice with that option."};
inline constexpr RefusalKind<std::string_view> option_closed{
    "option_closed", {"reason"}, "That option is closed: {reason}."};
inline constexpr RefusalKind<NamedDefinition, Obstacle> cannot_set_policy{
    "cannot_set_policy", {"policy", "obstacle"}, "You cannot set {policy}: {obstacle}."};
inline constexpr RefusalKind<NamedDefinition, Obstacle> cannot_place{
    "cannot_place", {"extra", "obstacle"}, "You cannot place {extra}: {obstacle}."};
inline constexpr RefusalKind<NamedDefinition, std::int64_t, std::int64_t>
    too_few_infrastructure_points{
        "too_few_infrastructure_points",
        {"extra", "price", "points"},
        "{extra} costs {price} infrastructure points, and you have {points}."};
inline constexpr RefusalKind<> no_shared_tiles{
    "no_shared_tiles", {}, "You share no tiles with them."};
inline constexpr RefusalKind<> spaceship_needs_capital{
    "spaceship_needs_capital", {}, "You need a capital to launch a spaceship."};
inline constexpr RefusalKind<> no_shared_vision{
    "no_shared_vision", {}, "You share no vision with them."};
inline constexpr RefusalKind<> spaceship_launched_already{
    "spaceship_launched_already", {}, "Your spaceship is on its way already."};
inline constexpr RefusalKind<std::int64_t, std::int64_t, std::int64_t, std::int64_t, std::int64_t,
                             std::int64_t>
    spaceship_incomplete{
        "spaceship_incomplete",
        {"least_structurals", "least_components", "least_modules", "structurals", "components",
         "modules"},
        "A spaceship needs {least_structurals} structurals, {least_components} components and "
        "{least_modules} modules. Yours has {structurals}, {components} and {modules}."};

// The operator's edits.
inline constexpr RefusalKind<> map_exists{"map_exists", {}, "The game has a map already."};
inline constexpr RefusalKind<std::int64_t, std::int64_t, std::int64_t> bad_map_size{
    "bad_map_size",
    {"shortest", "longest", "most_tiles"},
    "A map's sides are from {shortest} to {longest} tiles long, and it has at most "
    "{most_tiles} tiles."};
inline constexpr RefusalKind<> odd_map_height{
    "odd_map_height", {}, "Such a map can wrap from top to bottom only if its height is even."};
inline constexpr RefusalKind<> map_is_fixed{
    "map_is_fixed", {}, "The map's size and topology cannot change."};
inline constexpr RefusalKind<std::int64_t> too_many_players{
    "too_many_players", {"most"}, "A game has at most {most} players."};
inline constexpr RefusalKind<Statement> too_many_units{
    "too_many_units", {"limit"}, "There is no room for another: {limit}."};
inline constexpr RefusalKind<> foreign_tile{"foreign_tile", {}, "Another player holds that tile."};
inline constexpr RefusalKind<CityId> city_stands_there{
    "city_stands_there", {"city"}, "{city} stands there."};
inline constexpr RefusalKind<NamedDefinition> terrain_forbids_city{
    "terrain_forbids_city", {"terrain"}, "No city can stand on {terrain}."};
inline constexpr RefusalKind<> terrain_would_destroy_city{
    "terrain_would_destroy_city", {}, "The city there could not stand on that terrain."};
inline constexpr RefusalKind<std::int64_t> bad_city_size{
    "bad_city_size", {"most"}, "A city's size is from 1 to {most}."};
inline constexpr RefusalKind<UnitTypeId, NamedDefinition> needs_transport{
    "needs_transport",
    {"unit_type", "terrain"},
    "{unit_type} cannot be on {terrain} without a transport."};
inline constexpr RefusalKind<std::string_view, std::int64_t, std::int64_t> bad_field_value{
    "bad_field_value", {"field", "least", "most"}, "Its {field} can be from {least} to {most}."};
inline constexpr RefusalKind<> bad_relation{
    "bad_relation", {}, "A relation is between two players."};
inline constexpr RefusalKind<> bad_die{"bad_die", {}, "A die shows from 0 to 99."};
inline constexpr RefusalKind<> runs_no_scripts{"runs_no_scripts", {}, "This game runs no Lua."};
inline constexpr RefusalKind<> bad_event_topic{
    "bad_event_topic", {}, "That event is not about such a thing."};
inline constexpr RefusalKind<> bad_event_reason{
    "bad_event_reason", {}, "That event has no such reason."};
inline constexpr RefusalKind<std::int64_t> bad_start_units{
    "bad_start_units",
    {"most"},
    "startunits takes up to {most} of the letters c, w, x, k, s, f, d, D, a and A."};
inline constexpr RefusalKind<std::string_view, std::int64_t, std::int64_t> bad_setting_number{
    "bad_setting_number",
    {"setting", "least", "most"},
    "{setting} takes a number from {least} to {most}."};
inline constexpr RefusalKind<std::string_view, std::string_view> bad_setting_choice{
    "bad_setting_choice", {"setting", "choices"}, "{setting} takes {choices}."};
inline constexpr RefusalKind<Obstacle> cannot_give{
    "cannot_give", {"obstacle"}, "That cannot be given or taken here: {obstacle}."};
inline constexpr RefusalKind<std::int64_t> bad_value_to_give{
    "bad_value_to_give", {"most"}, "A value to give is from -{most} to {most}."};
inline constexpr RefusalKind<std::int64_t> bad_knowledge_to_give{
    "bad_knowledge_to_give", {"most"}, "A knowledge to give has a limit of {most}."};
inline constexpr RefusalKind<std::int64_t> bad_chat_length{
    "bad_chat_length", {"most"}, "Say from 1 to {most} characters."};
inline constexpr RefusalKind<> wonder_stands_elsewhere{
    "wonder_stands_elsewhere", {}, "That wonder stands in another city."};

}  // namespace civrules::refusal
