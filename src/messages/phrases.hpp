#pragma once

#include <cstdint>
#include <string_view>

#include "messages/statement.hpp"

// Phrases that are parts of news and refusals.

namespace civrules::phrase {

// Obstacles that have parts. See obstacles.hpp for the others.
inline constexpr StatementKind<std::string_view> actor_needs{
    "actor_needs", {"requirement"}, "it needs {requirement}"};
inline constexpr StatementKind<std::int64_t, std::int64_t> price_above_offer{
    "price_above_offer", {"price", "gold"}, "it costs {price} gold, and you offer {gold}"};
inline constexpr StatementKind<std::int64_t, std::int64_t> price_above_treasury{
    "price_above_treasury", {"price", "gold"}, "it costs {price} gold, and you have {gold}"};
inline constexpr StatementKind<std::int64_t, std::int64_t> least_price_above_offer{
    "least_price_above_offer",
    {"price", "gold"},
    "it costs at least {price} gold, and you offer {gold}"};
inline constexpr StatementKind<std::int64_t, std::int64_t> least_price_above_treasury{
    "least_price_above_treasury",
    {"price", "gold"},
    "it costs at least {price} gold, and you have {gold}"};
inline constexpr StatementKind<std::int64_t> secret_price_too_high{
    "secret_price_too_high", {"gold"}, "they ask more than {gold} gold"};
inline constexpr StatementKind<std::int64_t> unit_limit{
    "unit_limit", {"most"}, "a game has a limit of {most} units"};

// The results of covert actions.
inline constexpr StatementKind<> agent_caught{"agent_caught", {}, "been caught"};
inline constexpr StatementKind<> agent_killed{"agent_killed", {}, "been killed by a guard"};
inline constexpr StatementKind<> guard_killed{
    "guard_killed", {}, "killed a guard, and got no further"};
inline constexpr StatementKind<CityId> city_poisoned{
    "city_poisoned", {"city"}, "poisoned the water of {city}"};
inline constexpr StatementKind<CityId> city_incited{
    "city_incited", {"city"}, "brought {city} to revolt"};
inline constexpr StatementKind<std::int64_t, CityId> gold_stolen{
    "gold_stolen", {"gold", "city"}, "stolen {gold} gold from {city}"};
inline constexpr StatementKind<CityId> maps_stolen{
    "maps_stolen", {"city"}, "stolen the maps of {city}"};
inline constexpr StatementKind<CityId> production_sabotaged{
    "production_sabotaged", {"city"}, "ruined the production of {city}"};
inline constexpr StatementKind<BuildingId, CityId> building_sabotaged{
    "building_sabotaged", {"building", "city"}, "destroyed the {building} of {city}"};
inline constexpr StatementKind<UnitId> unit_sabotaged{
    "unit_sabotaged", {"unit"}, "sabotaged the {unit}"};
inline constexpr StatementKind<UnitId> unit_bribed{"unit_bribed", {"unit"}, "bribed the {unit}"};

// The clauses of treaties.
inline constexpr StatementKind<> cease_fire_clause{"cease_fire_clause", {}, "a cease-fire"};
inline constexpr StatementKind<> peace_clause{"peace_clause", {}, "peace"};
inline constexpr StatementKind<> alliance_clause{"alliance_clause", {}, "an alliance"};
inline constexpr StatementKind<PlayerId, TechId> tech_clause{
    "tech_clause", {"giver", "tech"}, "the {giver} give {tech}"};
inline constexpr StatementKind<PlayerId, std::int64_t> gold_clause{
    "gold_clause", {"giver", "gold"}, "the {giver} give {gold} gold"};
inline constexpr StatementKind<PlayerId, CityId> city_clause{
    "city_clause", {"giver", "city"}, "the {giver} give {city}"};
inline constexpr StatementKind<PlayerId> unknown_city_clause{
    "unknown_city_clause", {"giver"}, "the {giver} give a city"};
inline constexpr StatementKind<PlayerId> map_clause{
    "map_clause", {"giver"}, "the {giver} give their map"};
inline constexpr StatementKind<PlayerId> sea_map_clause{
    "sea_map_clause", {"giver"}, "the {giver} give their sea map"};
inline constexpr StatementKind<PlayerId> vision_clause{
    "vision_clause", {"giver"}, "the {giver} give shared vision"};
inline constexpr StatementKind<PlayerId> shared_tiles_clause{
    "shared_tiles_clause", {"giver"}, "the {giver} share their tiles"};
inline constexpr StatementKind<PlayerId> embassy_clause{
    "embassy_clause", {"giver"}, "the {giver} give an embassy"};

}  // namespace civrules::phrase
