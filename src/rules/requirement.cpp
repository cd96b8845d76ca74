#include "rules/requirement.hpp"

namespace civrules {
namespace {

using Kind = RequirementKind;
using Value = ValueKind;
using enum Dialect;
using enum Range;
using dialects::all, dialects::between, dialects::mainline, dialects::ours, dialects::since;

constexpr Ranges tile_and_neighbours{tile, cardinal, adjacent};
constexpr Ranges city_and_routes{city, trade_route};
constexpr Ranges tile_to_routes = tile_and_neighbours | city_and_routes;
constexpr Ranges player_to_world{player, team, alliance, world};
constexpr Ranges unit_ranges = Ranges{local} | tile_and_neighbours;
constexpr Ranges any_city{city, player, world};
constexpr Ranges every_range = Ranges{local, continent} | tile_to_routes | player_to_world;

constexpr std::array<RequirementInfo, requirement_kind_count> table{{
    {Kind::none, "None", all, Value::nothing, local, every_range, Slots{}, "Always holds."},
    {Kind::tech, "Tech", all, Value::tech, player, player_to_world | Ranges{local},
     Slots{Slot::player},
     "A player in range knows the tech. Local: it is the tech of the event, or else the one being "
     "researched."},
    {Kind::tech_flag, "TechFlag", since(v2_5), Value::tech_flag, player,
     player_to_world | Ranges{local}, Slots{Slot::player}, "As Tech, for any tech with the flag."},
    {Kind::min_techs, "MinTechs", since(v3_0), Value::number, world, player_to_world, Slots{},
     "At least n techs are known. Never decided at Team and Alliance."},
    {Kind::future_techs, "FutureTechs", mainline(v3_4_dev), Value::number, world, player_to_world,
     Slots{}, "A player in range has at least n future techs."},
    {Kind::government, "Gov", all, Value::government, player, Ranges{player, local},
     Slots{Slot::player},
     "The player has this government. Local: it is the government of the event."},
    {Kind::achievement, "Achievement", since(v2_6), Value::achievement, player,
     player_to_world | Ranges{local}, Slots{Slot::player},
     "A player in range has the achievement. Local: it is the achievement of the event."},
    {Kind::style, "Style", since(v2_6), Value::style, player, Ranges{player}, Slots{},
     "The player has this style."},
    {Kind::ai, "AI", since(v2_2), Value::ai_level, player, Ranges{player}, Slots{},
     "The computer plays the player, at exactly this level."},
    {Kind::nation, "Nation", all, Value::nation, player, player_to_world, Slots{},
     "A player in range is of this nation."},
    {Kind::nation_group, "NationGroup", since(v2_6), Value::nation_group, player, player_to_world,
     Slots{}, "A player in range is of a nation in this group."},
    {Kind::min_cities, "MinCities", mainline(v3_3), Value::number, player, Ranges{player}, Slots{},
     "The player has at least n cities."},
    {Kind::player_flag, "PlayerFlag", mainline(v3_3), Value::player_flag, player, Ranges{player},
     Slots{}, "The player has the flag."},
    {Kind::player_state, "PlayerState", mainline(v3_3), Value::player_state, player, Ranges{player},
     Slots{}, "The player is a barbarian, or has a capital."},
    {Kind::diplomacy, "DiplRel", since(v2_6), Value::relation, player,
     player_to_world | Ranges{local}, Slots{Slot::player, Slot::other_player},
     "The relation holds from the player to the other player (Local), or from a player in range to "
     "anybody."},
    {Kind::diplomacy_tile, "DiplRelTile", mainline(v3_1), Value::relation, player,
     Ranges{local, player, team, alliance}, Slots{Slot::player, Slot::tile},
     "As DiplRel, from the tile's owner to the player."},
    {Kind::diplomacy_tile_other, "DiplRelTileOther", mainline(v3_1), Value::relation, local,
     Ranges{local}, Slots{Slot::other_player, Slot::tile},
     "The relation holds from the tile's owner to the other player."},
    {Kind::diplomacy_unit, "DiplRelUnitAny", mainline(v3_1), Value::relation, player,
     Ranges{local, player, team, alliance}, Slots{Slot::player, Slot::tile},
     "As DiplRel, from the owner of some unit on the tile to the player."},
    {Kind::diplomacy_unit_other, "DiplRelUnitAnyOther", mainline(v3_1), Value::relation, local,
     Ranges{local}, Slots{Slot::other_player, Slot::tile},
     "The relation holds from the owner of some unit on the tile to the other player."},
    {Kind::building, "Building", all, Value::building, local, every_range, Slots{Slot::building},
     "The building stands in range and is not obsolete. Local: it is the building in question."},
    {Kind::site, "Site", mainline(v3_3), Value::building, local, every_range, Slots{Slot::building},
     "As Building, obsolete or not."},
    {Kind::building_genus, "BuildingGenus", since(v3_0), Value::genus, local, Ranges{local},
     Slots{Slot::building}, "The building in question is of this genus."},
    {Kind::building_flag, "BuildingFlag", mainline(v3_2), Value::building_flag, local,
     Ranges{local, tile, city}, Slots{Slot::building},
     "The building in question has the flag, or the city has such a building that is not "
     "obsolete."},
    {Kind::min_size, "MinSize", all, Value::number, city, city_and_routes, Slots{},
     "A city in range is of at least this size."},
    {Kind::min_culture, "MinCulture", since(v2_6), Value::number, city,
     city_and_routes | player_to_world, Slots{},
     "One city or player in range has at least this much culture."},
    {Kind::min_foreign_pct, "MinForeignPct", since(v3_1), Value::number, city, city_and_routes,
     Slots{}, "At least n percent of the citizens are foreign."},
    {Kind::nationality, "Nationality", since(v2_5), Value::nation, city, city_and_routes, Slots{},
     "A city in range has a citizen of this nation."},
    {Kind::original_owner, "OriginalOwner", mainline(v3_2), Value::nation, city, Ranges{city},
     Slots{}, "A player of this nation founded the city."},
    {Kind::city_status, "CityStatus", since(v3_1), Value::city_status, city, city_and_routes,
     Slots{}, "A city in range is in this state."},
    {Kind::good, "Good", since(v3_0), Value::goods, city, city_and_routes, Slots{},
     "The city receives these goods over a trade route."},
    {Kind::counter, "Counter", mainline(v3_2), Value::counter, city, Ranges{city}, Slots{},
     "The city's counter has reached its checkpoint."},
    {Kind::age, "Age", since(v2_6), Value::number, local, Ranges{local, city, player},
     Slots{Slot::unit}, "The unit (Local), city or player is at least n turns old."},
    {Kind::terrain, "Terrain", all, Value::terrain, tile, tile_to_routes, Slots{},
     "A tile in range has this terrain."},
    {Kind::terrain_class, "TerrainClass", since(v2_2), Value::terrain_class, tile, tile_to_routes,
     Slots{}, "A tile in range has terrain of this class."},
    {Kind::terrain_flag, "TerrainFlag", since(v2_5), Value::terrain_flag, tile, tile_to_routes,
     Slots{}, "A tile in range has terrain with this flag."},
    {Kind::terrain_alter, "TerrainAlter", since(v2_2), Value::terrain_alteration, tile,
     Ranges{tile}, Slots{}, "The tile's terrain admits this kind of work."},
    {Kind::extra, "Extra", since(v2_6), Value::extra, tile, tile_to_routes | Ranges{local},
     Slots{Slot::extra}, "A tile in range has the extra."},
    {Kind::extra_flag, "ExtraFlag", since(v2_6), Value::extra_flag, tile,
     tile_to_routes | Ranges{local}, Slots{Slot::extra},
     "A tile in range has an extra with this flag."},
    {Kind::road_flag, "RoadFlag", since(v2_6), Value::road_flag, tile,
     tile_to_routes | Ranges{local}, Slots{Slot::extra},
     "A tile in range has a road with this flag."},
    {Kind::base_flag, "BaseFlag", between(v2_6, v3_0) | dialects::fork, Value::base_flag, tile,
     tile_to_routes, Slots{}, "A tile in range has a base with this flag."},
    {Kind::city_tile, "CityTile", since(v2_2), Value::city_tile, tile, tile_and_neighbours, Slots{},
     "A tile in range is a city's centre, is claimed, and so on."},
    {Kind::max_units_on_tile, "MaxUnitsOnTile", since(v2_6), Value::number, tile,
     tile_and_neighbours, Slots{}, "Some tile in range holds n units or fewer."},
    {Kind::max_top_units_on_tile, "MaxTopUnitsOnTile", mainline(v3_4_dev), Value::number, tile,
     tile_and_neighbours, Slots{}, "As MaxUnitsOnTile, without cargo."},
    {Kind::min_latitude, "MinLatitude", mainline(v3_2), Value::number, tile,
     tile_and_neighbours | Ranges{world}, Slots{},
     "The latitude, from -1000 to 1000, is at least n: of the tile, of a neighbour, or anywhere."},
    {Kind::max_latitude, "MaxLatitude", mainline(v3_2), Value::number, tile,
     tile_and_neighbours | Ranges{world}, Slots{}, "As MinLatitude, for at most n."},
    {Kind::max_distance_sq, "MaxDistanceSq", mainline(v3_3), Value::number, tile, Ranges{tile},
     Slots{}, "The squared distance to the other tile is at most n."},
    {Kind::max_region_tiles, "MaxRegionTiles", mainline(v3_3), Value::number, continent,
     Ranges{cardinal, adjacent, continent}, Slots{},
     "At most n tiles in range belong to the tile's own continent or ocean."},
    {Kind::tile_relation, "TileRel", mainline(v3_3), Value::tile_relation, tile,
     tile_and_neighbours, Slots{}, "A tile in range stands in this relation to the other tile."},
    {Kind::unit_type, "UnitType", all, Value::unit_type, local, unit_ranges, Slots{Slot::unit_type},
     "The unit type is this one. At the ranges of tiles: some unit there is of it."},
    {Kind::unit_flag, "UnitFlag", all, Value::unit_flag, local, unit_ranges, Slots{Slot::unit_type},
     "The unit type has the flag."},
    {Kind::unit_class, "UnitClass", all, Value::unit_class, local, unit_ranges,
     Slots{Slot::unit_type}, "The unit type is of this class."},
    {Kind::unit_class_flag, "UnitClassFlag", since(v2_2), Value::unit_class_flag, local,
     unit_ranges, Slots{Slot::unit_type}, "The unit type's class has the flag."},
    {Kind::unit_state, "UnitState", since(v2_6), Value::unit_state, local, Ranges{local},
     Slots{Slot::unit}, "The unit is in this state."},
    {Kind::min_veteran, "MinVeteran", since(v2_6), Value::number, local, Ranges{local},
     Slots{Slot::unit}, "The veteran level, from 0, is at least n."},
    {Kind::min_move_frags, "MinMoveFrags", since(v2_6), Value::number, local, Ranges{local},
     Slots{Slot::unit}, "The unit has at least n move fragments left."},
    {Kind::min_hit_points, "MinHitPoints", since(v2_6), Value::number, local, Ranges{local},
     Slots{Slot::unit}, "The unit has at least n hit points."},
    {Kind::form_age, "FormAge", mainline(v3_3), Value::number, local, Ranges{local},
     Slots{Slot::unit}, "The unit has been of its type for at least n turns."},
    {Kind::activity, "Activity", since(v3_1), Value::activity, local, Ranges{local},
     Slots{Slot::unit, Slot::activity}, "The unit is engaged in this activity."},
    {Kind::action, "Action", since(v3_0), Value::action, local, Ranges{local}, Slots{Slot::action},
     "The action in question is this one."},
    {Kind::output_type, "OutputType", all, Value::output, local, Ranges{local}, Slots{Slot::output},
     "The output in question is this one."},
    {Kind::specialist, "Specialist", all, Value::specialist, local, Ranges{local},
     Slots{Slot::specialist}, "The specialist in question is this one."},
    {Kind::vision_layer, "VisionLayer", dialects::fork, Value::vision_layer, local, Ranges{local},
     Slots{Slot::vision_layer}, "The vision layer in question is this one."},
    {Kind::intelligence, "NationalIntelligence", dialects::fork, Value::intelligence, player,
     Ranges{player}, Slots{}, "The kind of intelligence in question is this one."},
    {Kind::min_year, "MinYear", since(v2_2), Value::number, world, Ranges{world}, Slots{},
     "The year is n or later."},
    {Kind::min_calendar_fragment, "MinCalFrag", since(v3_0), Value::number, world, Ranges{world},
     Slots{}, "The fragment of the year is n or later."},
    {Kind::topology, "Topology", since(v2_6), Value::topology, world, Ranges{world}, Slots{},
     "The map has this property."},
    {Kind::server_setting, "ServerSetting", since(v3_0), Value::setting, world, Ranges{world},
     Slots{}, "The setting is on."},
    {Kind::event, "Event", ours, Value::event, local, every_range, Slots{},
     "Makes the section an event effect, which acts each time that this event fires."},
    {Kind::disaster, "Disaster", ours, Value::disaster, local, Ranges{local}, Slots{Slot::topic},
     "The disaster of the event is this one."},
    {Kind::variable, "Variable", ours, Value::variable, player, Ranges{city} | player_to_world,
     Slots{}, "The variable is not 0, or passes a comparison such as \"x >= 3\"."},
    {Kind::effect, "Effect", ours, Value::effect_type, local, Ranges{local}, Slots{},
     "The total of an effect type is above 0, or passes a comparison. For event effects and "
     "discoveries only."},
    {Kind::city_nearby, "CityNearby", ours, Value::number, tile, Ranges{tile}, Slots{},
     "A city stands within this squared distance of the tile."},
    {Kind::discovery, "Discovery", ours, Value::discovery, city, any_city | Ranges{local},
     Slots{Slot::topic},
     "A city in range holds the discovery. Local: it is the discovery of the event."},
    {Kind::knowledge, "Knowledge", ours, Value::knowledge, city, any_city, Slots{},
     "A city in range has some of the knowledge, or passes a comparison such as \"shipbuilding >= "
     "5\"."},
    {Kind::group_skill, "GroupSkill", ours, Value::trait, city, any_city, Slots{},
     "A city in range has the skill."},
    {Kind::group_activity, "GroupActivity", ours, Value::trait, city, any_city, Slots{},
     "A city in range has the activity."},
    {Kind::group_property, "GroupProperty", ours, Value::trait, city, any_city, Slots{},
     "A city in range has the property."},
    {Kind::population, "group_population", ours, Value::number, city, Ranges{city}, Slots{},
     "The city has at least n people. Written as a condition, not as a row."},
    {Kind::cell, "cell", ours, Value::cell_quantity, tile, Ranges{tile}, Slots{},
     "A quantity of the tile, such as its arability, passes a comparison. Written as a condition, "
     "not as a row."},
    {Kind::main_biome, "cell_biome_most_present", ours, Value::cell_quantity, tile, Ranges{tile},
     Slots{}, "The biome has the largest share of the tile. Written as a condition, not as a row."},
    {Kind::undecided, "Undecided", ours, Value::nothing, local, every_range, Slots{},
     "Stands for a requirement of a development version whose meaning we do not know. Always "
     "maybe."},
}};
static_assert(in_enum_order(table, &RequirementInfo::kind));

constexpr auto aliases = std::to_array<RequirementAlias>({
    {Kind::unit_flag, "UnitTypeFlag", mainline(v3_3)},
    {Kind::topology, "Wrap", mainline(v3_3)},
    {Kind::extra, "Special", between(v2_1, v2_5)},
    {Kind::extra, "Base", between(v2_2, v2_5)},
    {Kind::extra, "Road", {v2_5}},
    {Kind::extra, "Resource", between(v2_5, v2_6)},
    {Kind::undecided, "GovFlag", {v3_4_dev}},
    {Kind::undecided, "Tiledef", {v3_4_dev}},
    {Kind::undecided, "TiledefConnected", {v3_4_dev}},
});

}  // namespace

std::span<const RequirementInfo> requirement_kinds() {
  return table;
}

std::span<const RequirementAlias> requirement_aliases() {
  return aliases;
}

const RequirementInfo& info_of(RequirementKind kind) {
  return table[index_of(kind)];
}

std::string_view name_of(RequirementKind kind) {
  return info_of(kind).name;
}

std::optional<RequirementKind> find_requirement_kind(std::string_view name) {
  const auto kind = find_row(table, name, &RequirementInfo::kind);
  return kind ? kind : find_row(aliases, name, &RequirementAlias::kind);
}

}  // namespace civrules
