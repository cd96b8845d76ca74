#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "messages/news_category.hpp"
#include "messages/obstacles.hpp"
#include "messages/statement.hpp"
#include "rules/catalog.hpp"

// Every kind of news that a player can be told. game/messages/tell.hpp sends them.

namespace civrules {

struct BuildItem;

template <class... Parts>
struct NewsKind : StatementKind<Parts...> {
  constexpr NewsKind(NewsCategory of_category, std::string_view kind,
                     typename StatementKind<Parts...>::PartNames parts, std::string_view text)
      : StatementKind<Parts...>(kind, parts, text), category(of_category) {}

  NewsCategory category;
};

}  // namespace civrules

namespace civrules::news {

// Cities.
inline constexpr NewsKind<CityId> city_founded{
    NewsCategory::city, "city_founded", {"city"}, "You have founded {city}."};
inline constexpr NewsKind<CityId> city_gone{
    NewsCategory::city, "city_gone", {"city"}, "{city} is no more."};
inline constexpr NewsKind<CityId, std::int64_t> city_grew{
    NewsCategory::city, "city_grew", {"city", "size"}, "{city} has grown to size {size}."};
inline constexpr NewsKind<CityId> city_cannot_grow{NewsCategory::city,
                                                   "city_cannot_grow",
                                                   {"city"},
                                                   "{city} needs a new building to grow further."};
inline constexpr NewsKind<CityId> migrants_left{
    NewsCategory::city, "migrants_left", {"city"}, "Migrants have left {city} for a better city."};
inline constexpr NewsKind<CityId> migrants_arrived{
    NewsCategory::city, "migrants_arrived", {"city"}, "Migrants have arrived in {city}."};
inline constexpr NewsKind<NamedDefinition> extra_placed{
    NewsCategory::city, "extra_placed", {"extra"}, "The {extra} that you placed is ready."};
inline constexpr NewsKind<CityId> famine{
    NewsCategory::city, "famine", {"city"}, "Famine strikes {city}."};
inline constexpr NewsKind<CityId> plague{
    NewsCategory::city, "plague", {"city"}, "Plague strikes {city}."};
inline constexpr NewsKind<CityId> pollution{
    NewsCategory::city, "pollution", {"city"}, "Pollution has appeared near {city}."};
inline constexpr NewsKind<CityId, NamedDefinition> disaster{
    NewsCategory::city, "disaster", {"city", "disaster"}, "Disaster strikes {city}: {disaster}."};
inline constexpr NewsKind<CityId> barbarians_sighted{NewsCategory::city,
                                                     "barbarians_sighted",
                                                     {"city"},
                                                     "Barbarians have been sighted near {city}."};
inline constexpr NewsKind<CityId> celebration_began{
    NewsCategory::city, "celebration_began", {"city"}, "{city} celebrates your rule."};
inline constexpr NewsKind<CityId> celebration_ended{
    NewsCategory::city, "celebration_ended", {"city"}, "{city} has stopped celebrating."};
inline constexpr NewsKind<CityId> disorder{
    NewsCategory::city, "disorder", {"city"}, "{city} is in disorder."};
inline constexpr NewsKind<CityId> disorder_ended{
    NewsCategory::city, "disorder_ended", {"city"}, "{city} is calm again."};
inline constexpr NewsKind<CityId> riots_toppled_government{
    NewsCategory::city,
    "riots_toppled_government",
    {"city"},
    "The riots in {city} have brought down your government."};
inline constexpr NewsKind<CityId, BuildingId> building_finished{NewsCategory::city,
                                                                "building_finished",
                                                                {"city", "building"},
                                                                "{city} has finished {building}."};
inline constexpr NewsKind<CityId, UnitId> unit_built{
    NewsCategory::city, "unit_built", {"city", "unit"}, "{city} has built {unit}."};
inline constexpr NewsKind<CityId, BuildItem, Statement> production_blocked{
    NewsCategory::city,
    "production_blocked",
    {"city", "item", "obstacle"},
    "{city} cannot build {item}: {obstacle}."};
inline constexpr NewsKind<CityId, BuildingId> building_rebuilt{
    NewsCategory::city,
    "building_rebuilt",
    {"city", "building"},
    "{city} has rebuilt your {building}."};
inline constexpr NewsKind<CityId, BuildingId> building_lost{
    NewsCategory::city, "building_lost", {"city", "building"}, "{city} has lost its {building}."};
inline constexpr NewsKind<CityId, BuildingId, std::int64_t> obsolete_building_sold{
    NewsCategory::city,
    "obsolete_building_sold",
    {"city", "building", "gold"},
    "{city} has sold its obsolete {building} for {gold} gold."};
inline constexpr NewsKind<CityId, BuildingId> building_sold_for_terrain{
    NewsCategory::city,
    "building_sold_for_terrain",
    {"city", "building"},
    "{city} has sold its {building}, for the land has changed."};
inline constexpr NewsKind<CityId, BuildingId> building_sold_for_upkeep{
    NewsCategory::city,
    "building_sold_for_upkeep",
    {"city", "building"},
    "{city} could not afford to keep {building}, which was sold."};
inline constexpr NewsKind<CityId, UnitId> citizens_lost_for_upkeep{
    NewsCategory::city,
    "citizens_lost_for_upkeep",
    {"city", "unit"},
    "Citizens of {city} perish for want of shields to keep its {unit}."};
inline constexpr NewsKind<CityId, CityId, std::int64_t, std::int64_t> goods_arrived{
    NewsCategory::city,
    "goods_arrived",
    {"city", "partner", "gold", "bulbs"},
    "Goods from {city} have reached {partner}, and bring {gold} gold and {bulbs} bulbs."};
inline constexpr NewsKind<CityId, CityId> trade_route_ended{
    NewsCategory::city,
    "trade_route_ended",
    {"city", "partner"},
    "The trade between {city} and {partner} has ended."};
inline constexpr NewsKind<CityId, std::int64_t, std::int64_t, BuildItem, std::vector<BuildingId>,
                          std::vector<UnitTypeId>, std::int64_t>
    city_investigated{
        NewsCategory::city,
        "city_investigated",
        {"city", "size", "shields", "item", "buildings", "unit_types", "price"},
        "{city} is of size {size} and has {shields} shields toward {item}. Buildings: "
        "{buildings}. Units: {unit_types}. A revolt would cost {price} gold."};

// Units.
inline constexpr NewsKind<UnitId, std::string_view> unit_promoted{
    NewsCategory::unit, "unit_promoted", {"unit", "level"}, "Your {unit} is now {level}."};
inline constexpr NewsKind<UnitId, UnitTypeId> unit_changed_type{
    NewsCategory::unit,
    "unit_changed_type",
    {"unit", "unit_type"},
    "Your {unit} has become {unit_type}."};
inline constexpr NewsKind<UnitId> unit_retired{
    NewsCategory::unit, "unit_retired", {"unit"}, "Your {unit} has retired."};
inline constexpr NewsKind<UnitId> unit_out_of_fuel{
    NewsCategory::unit, "unit_out_of_fuel", {"unit"}, "Your {unit} has run out of fuel."};
inline constexpr NewsKind<UnitId> unit_worn_out{
    NewsCategory::unit, "unit_worn_out", {"unit"}, "Your {unit} is worn out and lost."};
inline constexpr NewsKind<UnitTypeId, std::string_view> unit_disbanded_for_upkeep{
    NewsCategory::unit,
    "unit_disbanded_for_upkeep",
    {"unit_type", "output"},
    "Your {unit_type} disbanded for want of {output} upkeep."};
inline constexpr NewsKind<UnitId, PlayerId> unit_disbanded_by_peace{
    NewsCategory::unit,
    "unit_disbanded_by_peace",
    {"unit", "player"},
    "Your {unit} was disbanded under the peace with the {player}."};
inline constexpr NewsKind<UnitId> unit_displaced{
    NewsCategory::unit, "unit_displaced", {"unit"}, "Your {unit} had to move."};
inline constexpr NewsKind<UnitId> unit_stranded{
    NewsCategory::unit, "unit_stranded", {"unit"}, "Your {unit} had nowhere to go and is lost."};
inline constexpr NewsKind<UnitId, UnitTypeId> unit_lost_with_transport{
    NewsCategory::unit,
    "unit_lost_with_transport",
    {"unit", "transport"},
    "Your {unit} was lost with the {transport}."};
inline constexpr NewsKind<UnitId> unit_lost_with_defender{
    NewsCategory::unit, "unit_lost_with_defender", {"unit"}, "Your {unit} fell with its defender."};
inline constexpr NewsKind<UnitId> unit_lost_in_blast{
    NewsCategory::unit, "unit_lost_in_blast", {"unit"}, "Your {unit} was lost in the blast."};
inline constexpr NewsKind<UnitId> unit_lost_on_landing{NewsCategory::unit,
                                                       "unit_lost_on_landing",
                                                       {"unit"},
                                                       "Your {unit} did not survive the landing."};
inline constexpr NewsKind<UnitId> unit_killed_by_barbarians{
    NewsCategory::unit,
    "unit_killed_by_barbarians",
    {"unit"},
    "Your {unit} has been killed by barbarians."};
inline constexpr NewsKind<UnitId, PlayerId> unit_lost_to_capture{
    NewsCategory::unit,
    "unit_lost_to_capture",
    {"unit", "player"},
    "Your {unit} has been captured by the {player}."};
inline constexpr NewsKind<UnitId> unit_captured{
    NewsCategory::unit, "unit_captured", {"unit"}, "You have captured {unit}."};
inline constexpr NewsKind<UnitId, PlayerId> unit_expelled{
    NewsCategory::unit,
    "unit_expelled",
    {"unit", "player"},
    "Your {unit} has been sent home by the {player}."};
inline constexpr NewsKind<UnitTypeId> expelled_unit_has_no_capital{
    NewsCategory::unit,
    "expelled_unit_has_no_capital",
    {"unit_type"},
    "The {unit_type} has no capital to be sent to."};
inline constexpr NewsKind<UnitId, std::int64_t> unit_bombarded{
    NewsCategory::unit,
    "unit_bombarded",
    {"unit", "hit_points"},
    "Your {unit} was bombarded, and has {hit_points} hit points left."};
inline constexpr NewsKind<UnitId> unit_has_bombarded{
    NewsCategory::unit, "unit_has_bombarded", {"unit"}, "Your {unit} has bombarded the enemy."};
inline constexpr NewsKind<UnitId, std::int64_t> fight_undecided{
    NewsCategory::unit,
    "fight_undecided",
    {"unit", "hit_points"},
    "The fight ended undecided, and your {unit} has {hit_points} hit points left."};
inline constexpr NewsKind<UnitId, std::int64_t> leader_ransomed{
    NewsCategory::unit,
    "leader_ransomed",
    {"unit", "gold"},
    "Your {unit} has ransomed a barbarian leader for {gold} gold."};
inline constexpr NewsKind<UnitId, Obstacle> path_blocked{
    NewsCategory::unit,
    "path_blocked",
    {"unit", "obstacle"},
    "Your {unit} can get no nearer to its goal: {obstacle}."};
inline constexpr NewsKind<UnitId> nothing_to_explore{
    NewsCategory::unit, "nothing_to_explore", {"unit"}, "Your {unit} has nothing left to explore."};
inline constexpr NewsKind<UnitId> hut_scattered{
    NewsCategory::unit, "hut_scattered", {"unit"}, "The villagers scatter before your {unit}."};
inline constexpr NewsKind<UnitId> no_goods_to_sell{
    NewsCategory::unit, "no_goods_to_sell", {"unit"}, "Your {unit} has no goods to sell."};
inline constexpr NewsKind<UnitId, std::int64_t, CityId> shields_added{
    NewsCategory::unit,
    "shields_added",
    {"unit", "shields", "city"},
    "Your {unit} adds {shields} shields to {city}."};
inline constexpr NewsKind<UnitId> no_tech_to_steal{
    NewsCategory::unit, "no_tech_to_steal", {"unit"}, "Your {unit} found nothing to learn."};
inline constexpr NewsKind<UnitId, CityId> agent_escaped{
    NewsCategory::unit, "agent_escaped", {"unit", "city"}, "Your {unit} has escaped to {city}."};
inline constexpr NewsKind<UnitId> nothing_to_sabotage{
    NewsCategory::unit,
    "nothing_to_sabotage",
    {"unit"},
    "Your {unit} found nothing there that it could sabotage."};
inline constexpr NewsKind<UnitId, std::int64_t> incite_gold_lost{
    NewsCategory::unit,
    "incite_gold_lost",
    {"unit", "gold"},
    "Your {unit} has lost {gold} gold that was meant for the revolt."};
inline constexpr NewsKind<UnitId> strike_failed{
    NewsCategory::unit, "strike_failed", {"unit"}, "The strike by your {unit} has failed."};
inline constexpr NewsKind<UnitId> unit_lost_to_bombardment{
    NewsCategory::unit,
    "unit_lost_to_bombardment",
    {"unit"},
    "Your {unit} was destroyed by a bombardment."};
inline constexpr NewsKind<UnitId, PlayerId> unit_wiped_out{
    NewsCategory::unit,
    "unit_wiped_out",
    {"unit", "player"},
    "Your {unit} was wiped out by the {player}."};
inline constexpr NewsKind<UnitId> unit_lost_in_attempt{
    NewsCategory::unit, "unit_lost_in_attempt", {"unit"}, "Your {unit} was lost in the attempt."};
inline constexpr NewsKind<UnitId> agent_did_not_escape{
    NewsCategory::unit, "agent_did_not_escape", {"unit"}, "Your {unit} did not get away."};

// Fights and covert actions.
inline constexpr NewsKind<UnitId, UnitTypeId, PlayerId> fight_won{
    NewsCategory::combat,
    "fight_won",
    {"unit", "enemy", "player"},
    "Your {unit} defeated the {enemy} of the {player}."};
inline constexpr NewsKind<UnitId, UnitTypeId, PlayerId> fight_lost{
    NewsCategory::combat,
    "fight_lost",
    {"unit", "enemy", "player"},
    "Your {unit} lost to the {enemy} of the {player}."};
inline constexpr NewsKind<CityId, std::int64_t> city_taken{
    NewsCategory::combat, "city_taken", {"city", "gold"}, "You have taken {city} and {gold} gold."};
inline constexpr NewsKind<PlayerId, CityId, std::int64_t> city_lost{
    NewsCategory::combat,
    "city_lost",
    {"player", "city", "gold"},
    "The {player} have taken {city} and {gold} gold."};
inline constexpr NewsKind<CityId> city_destroyed{
    NewsCategory::combat, "city_destroyed", {"city"}, "You have destroyed {city}."};
inline constexpr NewsKind<> nuclear_attack_stopped{
    NewsCategory::combat, "nuclear_attack_stopped", {}, "Your nuclear attack has been stopped."};
inline constexpr NewsKind<UnitId, Statement> own_strike{
    NewsCategory::combat, "own_strike", {"unit", "result"}, "Your {unit} has {result}."};
inline constexpr NewsKind<PlayerId, Statement> foreign_strike{
    NewsCategory::combat,
    "foreign_strike",
    {"player", "result"},
    "A strike by the {player} has {result}."};
inline constexpr NewsKind<Statement> own_agent_acted{
    NewsCategory::combat, "own_agent_acted", {"result"}, "Your agent has {result}."};
inline constexpr NewsKind<PlayerId, Statement> foreign_agent_acted{
    NewsCategory::combat,
    "foreign_agent_acted",
    {"player", "result"},
    "An agent of the {player} has {result}."};

// Research.
inline constexpr NewsKind<TechId> tech_learnt{
    NewsCategory::research, "tech_learnt", {"tech"}, "You have learnt {tech}."};
inline constexpr NewsKind<TechId> tech_lost{
    NewsCategory::research, "tech_lost", {"tech"}, "You have lost {tech}."};
inline constexpr NewsKind<TechId> tech_not_understood{NewsCategory::research,
                                                      "tech_not_understood",
                                                      {"tech"},
                                                      "You have failed to understand {tech}."};
inline constexpr NewsKind<PlayerId, TechId> tech_stolen{
    NewsCategory::research,
    "tech_stolen",
    {"player", "tech"},
    "The {player} have stolen {tech} from you."};

// Government and diplomacy.
inline constexpr NewsKind<NamedDefinition> government_available{
    NewsCategory::politics,
    "government_available",
    {"government"},
    "A new government is open to you: `revolution {government}`."};
inline constexpr NewsKind<std::int64_t> revolution_began{
    NewsCategory::politics,
    "revolution_began",
    {"turn"},
    "Revolution! Order will return on turn {turn}."};
inline constexpr NewsKind<> revolution_ended{
    NewsCategory::politics, "revolution_ended", {}, "The revolution is over: choose a government."};
inline constexpr NewsKind<NamedDefinition> government_changed{
    NewsCategory::politics,
    "government_changed",
    {"government"},
    "Your government is now {government}."};
inline constexpr NewsKind<NamedDefinition> achievement_gained{NewsCategory::politics,
                                                              "achievement_gained",
                                                              {"achievement"},
                                                              "You have achieved {achievement}."};
inline constexpr NewsKind<NamedDefinition, std::string_view> achievement_message{
    NewsCategory::politics, "achievement_message", {"achievement", "text"}, "{text}"};
inline constexpr NewsKind<> spaceship_lost{
    NewsCategory::politics, "spaceship_lost", {}, "Your spaceship is lost with your capital."};
inline constexpr NewsKind<PlayerId> first_contact{
    NewsCategory::politics, "first_contact", {"player"}, "You have met the {player}."};
inline constexpr NewsKind<PlayerId> embassy_established{NewsCategory::politics,
                                                        "embassy_established",
                                                        {"player"},
                                                        "You have an embassy with the {player}."};
inline constexpr NewsKind<PlayerId, CityId> foreign_embassy_opened{
    NewsCategory::politics,
    "foreign_embassy_opened",
    {"player", "city"},
    "The {player} have opened an embassy in {city}."};
inline constexpr NewsKind<PlayerId, std::vector<Statement>> treaty_proposed{
    NewsCategory::politics,
    "treaty_proposed",
    {"player", "clauses"},
    "The {player} propose a treaty: {clauses}."};
inline constexpr NewsKind<PlayerId> proposal_accepted{NewsCategory::politics,
                                                      "proposal_accepted",
                                                      {"player"},
                                                      "The {player} have accepted your proposal."};
inline constexpr NewsKind<PlayerId> proposal_declined{NewsCategory::politics,
                                                      "proposal_declined",
                                                      {"player"},
                                                      "The {player} have declined your proposal."};
inline constexpr NewsKind<PlayerId> proposal_lapsed{
    NewsCategory::politics,
    "proposal_lapsed",
    {"player"},
    "The {player} have accepted your proposal, but its terms can no longer be met."};
inline constexpr NewsKind<PlayerId> vision_withdrawn{NewsCategory::politics,
                                                     "vision_withdrawn",
                                                     {"player"},
                                                     "The {player} no longer share their vision."};
inline constexpr NewsKind<PlayerId> tiles_withdrawn{NewsCategory::politics,
                                                    "tiles_withdrawn",
                                                    {"player"},
                                                    "The {player} no longer share their tiles."};
inline constexpr NewsKind<NamedDefinition> government_due{
    NewsCategory::politics,
    "government_due",
    {"government"},
    "Your government will be {government} at the end of this turn."};
inline constexpr NewsKind<NamedDefinition, std::int64_t> policy_reset{
    NewsCategory::politics,
    "policy_reset",
    {"policy", "value"},
    "{policy} has gone back to {value}."};
inline constexpr NewsKind<PlayerId, std::int64_t, std::int64_t> nation_looted{
    NewsCategory::politics,
    "nation_looted",
    {"player", "gold", "cities"},
    "You have looted the {player}. Gold: {gold}. Cities: {cities}."};
inline constexpr NewsKind<PlayerId> peace_began{
    NewsCategory::politics,
    "peace_began",
    {"player"},
    "The armistice has become a peace with the {player}."};
inline constexpr NewsKind<PlayerId> alliance_ended{
    NewsCategory::politics,
    "alliance_ended",
    {"player"},
    "Your alliance has ended, and you have an armistice with the {player}."};
inline constexpr NewsKind<PlayerId> cease_fire_ended{
    NewsCategory::politics,
    "cease_fire_ended",
    {"player"},
    "The cease-fire has run out, and you are at war with the {player}."};
inline constexpr NewsKind<PlayerId> war_declared{
    NewsCategory::politics, "war_declared", {"player"}, "You have declared war on the {player}."};
inline constexpr NewsKind<PlayerId> war_declared_on_you{NewsCategory::politics,
                                                        "war_declared_on_you",
                                                        {"player"},
                                                        "The {player} have declared war on you."};
inline constexpr NewsKind<PlayerId> cause_for_war{NewsCategory::politics,
                                                  "cause_for_war",
                                                  {"player"},
                                                  "The {player} have given you cause for war."};
inline constexpr NewsKind<std::string_view, std::int64_t, Statement> replayed_command_refused{
    NewsCategory::politics,
    "replayed_command_refused",
    {"command", "turn", "refusal"},
    "The command \"{command}\" of turn {turn} is refused now: {refusal}"};

// The whole world.
inline constexpr NewsKind<PlayerId, BuildingId> wonder_completed{
    NewsCategory::world,
    "wonder_completed",
    {"player", "building"},
    "The {player} have completed {building}."};
inline constexpr NewsKind<PlayerId, std::int64_t> spaceship_launched{
    NewsCategory::world,
    "spaceship_launched",
    {"player", "years"},
    "The {player} have launched a spaceship, due in {years} years."};
inline constexpr NewsKind<PlayerId> nuclear_blast{
    NewsCategory::world, "nuclear_blast", {"player"}, "The {player} have set off a nuclear blast."};
inline constexpr NewsKind<PlayerId, std::int64_t, PlayerId> civil_war{
    NewsCategory::world,
    "civil_war",
    {"player", "cities", "rebels"},
    "Civil war splits the {player}: {cities} of their cities follow the {rebels}."};
inline constexpr NewsKind<PlayerId> player_eliminated{
    NewsCategory::world, "player_eliminated", {"player"}, "The {player} are no more."};
inline constexpr NewsKind<> global_warming{
    NewsCategory::world,
    "global_warming",
    {},
    "The world has grown warmer: coasts flood and plains dry up."};
inline constexpr NewsKind<> nuclear_winter{NewsCategory::world,
                                           "nuclear_winter",
                                           {},
                                           "A nuclear winter has set in, and the ice advances."};
inline constexpr NewsKind<std::vector<PlayerId>> won_by_rule{
    NewsCategory::world, "won_by_rule", {"winners"}, "The game is over: the {winners} have won."};
inline constexpr NewsKind<std::vector<PlayerId>> won_by_conquest{
    NewsCategory::world,
    "won_by_conquest",
    {"winners"},
    "The game is over: the {winners} have won by conquest."};
inline constexpr NewsKind<std::vector<PlayerId>> won_by_culture{
    NewsCategory::world,
    "won_by_culture",
    {"winners"},
    "The game is over: the {winners} have won by their culture."};
inline constexpr NewsKind<std::vector<PlayerId>> won_on_points{
    NewsCategory::world,
    "won_on_points",
    {"winners"},
    "The game is over: the {winners} have won on points."};
inline constexpr NewsKind<std::vector<PlayerId>> won_space_race{
    NewsCategory::world,
    "won_space_race",
    {"winners"},
    "The game is over: the {winners} have won the race to the stars."};
inline constexpr NewsKind<> game_drawn{
    NewsCategory::world, "game_drawn", {}, "The game is over, and nobody has won."};
/// For a player who is also the operator: a fault in the rules, or a notice about the save file.
inline constexpr NewsKind<std::string_view> operator_warning{
    NewsCategory::world, "operator_warning", {"text"}, "{text}"};
inline constexpr NewsKind<PlayerId, std::string_view> chat{
    NewsCategory::chat, "chat", {"player", "text"}, "{player} says: {text}"};

// Events and discoveries. `rule_message` and `outcome_applied` are of the category `discovery` when
// a discovery causes them.
/// A message that the ruleset's author wrote.
inline constexpr NewsKind<std::string_view> rule_message{
    NewsCategory::event, "rule_message", {"text"}, "{text}"};
/// The same from an effect with `once` or `cooldown`, which is rare enough to stop for.
inline constexpr NewsKind<std::string_view> story_message{
    NewsCategory::event, "story_message", {"text"}, "{text}"};
/// What a script tells a player.
inline constexpr NewsKind<std::string_view> script_message{
    NewsCategory::event, "script_message", {"text"}, "{text}"};
/// An outcome that has no message of the author's, such as "Gold" with the value "40". Its English
/// is in its row of rules/events/outcomes.cpp, since exported scripts use it too.
inline constexpr NewsKind<std::string_view, std::string_view, std::string_view> outcome_applied{
    NewsCategory::event, "outcome_applied", {"outcome", "value", "text"}, "{text}"};
/// `choice` is the number of the open choice.
inline constexpr NewsKind<std::int64_t, std::string_view> choice_offered{
    NewsCategory::event, "choice_offered", {"choice", "text"}, "{text}"};
inline constexpr NewsKind<std::int64_t, std::string_view> choice_defaulted{
    NewsCategory::event,
    "choice_defaulted",
    {"choice", "option"},
    "You gave no answer, so it is decided for you: {option}"};
/// The next two have the author's words in `text`, or else a sentence of ours.
inline constexpr NewsKind<CityId, NamedDefinition, std::string_view> discovery_gained{
    NewsCategory::discovery, "discovery_gained", {"city", "discovery", "text"}, "{text}"};
inline constexpr NewsKind<NamedDefinition, std::string_view> discovery_lost{
    NewsCategory::discovery, "discovery_lost", {"discovery", "text"}, "{text}"};
inline constexpr NewsKind<CityId, NamedDefinition> discovery_returned{
    NewsCategory::discovery,
    "discovery_returned",
    {"city", "discovery"},
    "{discovery}, which was lost, has been taken up again in {city}."};
inline constexpr NewsKind<NamedDefinition> discovery_spread{
    NewsCategory::discovery,
    "discovery_spread",
    {"discovery"},
    "{discovery} has spread to most of your cities."};
inline constexpr NewsKind<NamedDefinition> discovery_waning{
    NewsCategory::discovery,
    "discovery_waning",
    {"discovery"},
    "{discovery} is fading: most of your cities do without it now."};

}  // namespace civrules::news
