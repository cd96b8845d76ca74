#include <algorithm>

#include "rules/conditions/definition_tests.hpp"
#include "rules/conditions/requirement_info.hpp"

// One row for each requirement type. requirement_info.hpp says what the columns mean.

namespace civrules {
namespace {

using Kind = RequirementKind;
using Search = RangeMembers;
using Rules = NestedRules;
using Fact = FactKind;
using Key = CacheKey;
using enum Dialect;
using enum NameTest;
using enum Range;
using dialects::all, dialects::between, dialects::mainline, dialects::ours, dialects::since;
using namespace definition_tests;

// For `test` and `most_rows`.

constexpr NumberLimits any_int{std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};
constexpr NumberLimits latitudes{-1000, 1000};
constexpr NumberLimits from(int least) {
  return {least, any_int.max};
}
constexpr NumberTest at_least(NumberLimits accepted) {
  return {Comparison::at_least, accepted};
}
constexpr NumberTest at_most(NumberLimits accepted) {
  return {Comparison::at_most, accepted};
}
constexpr NumberTest own_comparison{};
constexpr int unlimited = 0;

// For `ranges`, `dated_ranges` and `survives`.

constexpr Ranges tile_and_neighbours{tile, cardinal, adjacent};
constexpr Ranges city_and_routes{city, trade_route};
constexpr Ranges tile_to_routes = tile_and_neighbours | city_and_routes;
constexpr Ranges player_to_world{player, team, alliance, world};
constexpr Ranges unit_ranges = Ranges{local} | tile_and_neighbours;
constexpr Ranges any_city{city, player, world};
constexpr Ranges every_range = Ranges{local, continent} | tile_to_routes | player_to_world;
constexpr DatedRanges none{};
constexpr Ranges never{};

// For `reads`.

constexpr SlotUse by_range{};
constexpr SlotUse locally(Slots slots) {
  return {slots};
}
constexpr SlotUse always(Slots slots) {
  return {slots, slots};
}

// For `cache`. It is always right to test a requirement live, in each query, but it is slower.

constexpr Caching live{};
constexpr Caching until_cleared{Caching::Lifetime::until_cleared};
constexpr Caching whole_game{Caching::Lifetime::whole_game};
constexpr Caching until(Fact changed) {
  return {Caching::Lifetime::until_fact_changes, changed};
}
constexpr Caching per(Key definition) {
  return live.and_per(definition);
}

// For `host_facts` and `phrases`.

/// It reads only the context, the shape of the map, or what the engine keeps itself.
constexpr HostFacts no_facts{};
/// All of its facts follow from the thing that it names.
constexpr HostFacts by_name{};
constexpr HostFacts facts(std::string_view names) {
  return {names, names, names};
}
constexpr HostFacts unless_local(std::string_view names) {
  return {"", names, names};
}
constexpr HelpPhrases as_written{};

}  // namespace

// clang-format off
constexpr std::array<RequirementInfo, requirement_kind_count> requirement_table =
    std::to_array<RequirementInfo>({
    {.kind = Kind::none, .name = "None", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::nothing, .test = independent, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none, .survives = every_range,
     .searches = Search::nothing, .reads = always({}), .evaluates = Rules::nothing,
     .cache = until_cleared, .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "", .phrases = as_written, .help = "Always holds."},

    // Players.

    {.kind = Kind::tech, .name = "Tech", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::tech, .test = is_named<TechId>, .most_rows = unlimited,
     .ranges = player_to_world | Ranges{local}, .default_range = player,
     .dated_ranges = {{local}, mainline(v3_3)}, .survives = {world},
     .searches = Search::living_players, .reads = locally({Slot::player}).or_else(Slot::topic),
     .evaluates = Rules::nothing,
     .cache = until(Fact::tech), .known_to = KnownTo::embassies,
     .host_facts = {.at_local = "player.researching", .at_player = "player.tech"},
     .noun = "", .phrases = {"the tech {}", "not knowing {}"},
     .help = "A player in range knows the tech. Local: it is the tech of the event, or else the "
             "one being researched."},

    {.kind = Kind::tech_flag, .name = "TechFlag", .dialects = since(v2_5),
     .written_as = WrittenAs::row,
     .value = ValueKind::tech_flag, .test = has_tech_flag, .most_rows = unlimited,
     .ranges = player_to_world | Ranges{local}, .default_range = player,
     .dated_ranges = {{local}, mainline(v3_3)}, .survives = never,
     .searches = Search::players, .reads = locally({Slot::player}).or_else(Slot::topic),
     .evaluates = Rules::nothing,
     .cache = until(Fact::any_tech), .known_to = KnownTo::embassies,
     .host_facts = {.at_local = "player.researching", .at_player = "player.tech"},
     .noun = "", .phrases = {"a tech that gives {}", "no tech that gives {}"},
     .help = "As Tech, for any tech with the flag."},

    {.kind = Kind::min_techs, .name = "MinTechs", .dialects = since(v3_0),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = 2,
     .ranges = player_to_world, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = Search::players, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::any_tech), .known_to = KnownTo::tech_count_rule,
     .host_facts = facts("player.tech"),
     .noun = "number of techs", .phrases = as_written,
     .help = "At least n techs are known. Never decided at Team and Alliance."},

    {.kind = Kind::future_techs, .name = "FutureTechs", .dialects = mainline(v3_4_dev),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = player_to_world, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = Search::players, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::any_tech), .known_to = KnownTo::owner,
     .host_facts = facts("player.future_techs"),
     .noun = "", .phrases = as_written, .help = "A player in range has at least n future techs."},

    {.kind = Kind::government, .name = "Gov", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::government, .test = exclusive, .most_rows = 1,
     .ranges = {player, local}, .default_range = player, .dated_ranges = {{local}, ours},
     .survives = never,
     .searches = Search::players, .reads = locally({Slot::player, Slot::topic}),
     .evaluates = Rules::nothing,
     .cache = until(Fact::government), .known_to = KnownTo::embassies,
     .host_facts = unless_local("player.government"),
     .noun = "government", .phrases = {"the government {}", "a government other than {}"},
     .help = "The player has this government. Local: it is the government of the event."},

    {.kind = Kind::achievement, .name = "Achievement", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::achievement, .test = exclusive_at_local, .most_rows = unlimited,
     .ranges = player_to_world | Ranges{local}, .default_range = player,
     .dated_ranges = {{local}, ours}, .survives = never,
     .searches = Search::players, .reads = locally({Slot::player, Slot::topic}),
     .evaluates = Rules::nothing,
     .cache = until(Fact::achievement), .known_to = KnownTo::owner,
     .host_facts = unless_local("player.achievement"),
     .noun = "", .phrases = as_written,
     .help = "A player in range has the achievement. Local: it is the achievement of the event."},

    {.kind = Kind::style, .name = "Style", .dialects = since(v2_6), .written_as = WrittenAs::row,
     .value = ValueKind::style, .test = exclusive, .most_rows = 1,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = Search::players, .reads = by_range, .evaluates = Rules::nothing,
     .cache = whole_game, .known_to = KnownTo::everybody, .host_facts = facts("player.style"),
     .noun = "", .phrases = as_written, .help = "The player has this style."},

    {.kind = Kind::ai, .name = "AI", .dialects = since(v2_2), .written_as = WrittenAs::row,
     .value = ValueKind::ai_level, .test = exclusive, .most_rows = 1,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = Search::players, .reads = by_range, .evaluates = Rules::nothing,
     .cache = whole_game, .known_to = KnownTo::everybody, .host_facts = facts("player.ai_level"),
     .noun = "", .phrases = {"a computer player at level {}", "no computer player at level {}"},
     .help = "The computer plays the player, at exactly this level."},

    {.kind = Kind::nation, .name = "Nation", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::nation, .test = is_named<NationId>, .most_rows = unlimited,
     .ranges = player_to_world, .default_range = player, .dated_ranges = none, .survives = {world},
     .searches = Search::players, .reads = by_range, .evaluates = Rules::nothing,
     .cache = whole_game, .known_to = KnownTo::everybody, .host_facts = facts("player.nation"),
     .noun = "nation", .phrases = {"the nation {}", "a nation other than {}"},
     .help = "A player in range is of this nation."},

    {.kind = Kind::nation_group, .name = "NationGroup", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::nation_group, .test = is_in_nation_group, .most_rows = unlimited,
     .ranges = player_to_world, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = Search::living_players, .reads = by_range, .evaluates = Rules::nothing,
     .cache = whole_game, .known_to = KnownTo::everybody, .host_facts = facts("player.nation"),
     .noun = "", .phrases = as_written, .help = "A player in range is of a nation in this group."},

    {.kind = Kind::min_cities, .name = "MinCities", .dialects = mainline(v3_3),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = Search::players, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::embassies, .host_facts = no_facts,
     .noun = "number of cities", .phrases = {"{} cities or more", "fewer than {} cities"},
     .help = "The player has at least n cities."},

    {.kind = Kind::player_flag, .name = "PlayerFlag", .dialects = mainline(v3_3),
     .written_as = WrittenAs::row,
     .value = ValueKind::player_flag, .test = independent, .most_rows = unlimited,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = Search::players, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::player_flag_rule, .host_facts = by_name,
     .noun = "", .phrases = as_written, .help = "The player has the flag."},

    {.kind = Kind::player_state, .name = "PlayerState", .dialects = mainline(v3_3),
     .written_as = WrittenAs::row,
     .value = ValueKind::player_state, .test = independent, .most_rows = unlimited,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = Search::players, .reads = by_range, .evaluates = Rules::capital_effect,
     .cache = live, .known_to = KnownTo::player_state_rule, .host_facts = by_name,
     .noun = "", .phrases = as_written, .help = "The player is a barbarian, or has a capital."},

    // Diplomacy.

    {.kind = Kind::diplomacy, .name = "DiplRel", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::relation, .test = exclusive_at_local, .most_rows = unlimited,
     .ranges = player_to_world | Ranges{local}, .default_range = player, .dated_ranges = none,
     .survives = never,
     .searches = Search::living_players, .reads = locally({Slot::player, Slot::other_player}),
     .evaluates = Rules::embassy_effect,
     .cache = live, .known_to = KnownTo::relation_rule, .host_facts = by_name,
     .noun = "state", .phrases = as_written,
     .help = "The relation holds from the player to the other player (Local), or from a player "
             "in range to anybody."},

    {.kind = Kind::diplomacy_tile, .name = "DiplRelTile", .dialects = mainline(v3_1),
     .written_as = WrittenAs::row,
     .value = ValueKind::relation, .test = independent, .most_rows = unlimited,
     .ranges = {local, player, team, alliance}, .default_range = player, .dated_ranges = none,
     .survives = never,
     .searches = Search::players,
     .reads = locally({Slot::player, Slot::tile}).elsewhere({Slot::tile}),
     .evaluates = Rules::embassy_effect,
     .cache = live, .known_to = KnownTo::tile_owner_relation_rule,
     .host_facts = facts("tile.owner"),
     .noun = "", .phrases = as_written, .help = "As DiplRel, from the tile's owner to the player."},

    {.kind = Kind::diplomacy_tile_other, .name = "DiplRelTileOther", .dialects = mainline(v3_1),
     .written_as = WrittenAs::row,
     .value = ValueKind::relation, .test = independent, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::players, .reads = locally({Slot::other_player, Slot::tile}),
     .evaluates = Rules::embassy_effect,
     .cache = live, .known_to = KnownTo::tile_owner_relation_rule,
     .host_facts = facts("tile.owner"),
     .noun = "", .phrases = as_written,
     .help = "The relation holds from the tile's owner to the other player."},

    {.kind = Kind::diplomacy_unit, .name = "DiplRelUnitAny", .dialects = mainline(v3_1),
     .written_as = WrittenAs::row,
     .value = ValueKind::relation, .test = independent, .most_rows = unlimited,
     .ranges = {local, player, team, alliance}, .default_range = player, .dated_ranges = none,
     .survives = never,
     .searches = Search::players,
     .reads = locally({Slot::player, Slot::tile}).elsewhere({Slot::tile}),
     .evaluates = Rules::embassy_effect,
     .cache = live, .known_to = KnownTo::unit_owner_relation_rule, .host_facts = facts("unit.tile"),
     .noun = "", .phrases = as_written,
     .help = "As DiplRel, from the owner of some unit on the tile to the player."},

    {.kind = Kind::diplomacy_unit_other, .name = "DiplRelUnitAnyOther", .dialects = mainline(v3_1),
     .written_as = WrittenAs::row,
     .value = ValueKind::relation, .test = independent, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::players, .reads = locally({Slot::other_player, Slot::tile}),
     .evaluates = Rules::embassy_effect,
     .cache = live, .known_to = KnownTo::unit_owner_relation_rule, .host_facts = facts("unit.tile"),
     .noun = "", .phrases = as_written,
     .help = "The relation holds from the owner of some unit on the tile to the other player."},

    // Buildings.

    {.kind = Kind::building, .name = "Building", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::building, .test = is_named<BuildingId>, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none,
     .survives = player_to_world,
     .searches = Search::cities, .reads = locally({Slot::building}),
     .evaluates = Rules::obsolescence,
     .cache = until(Fact::building).and_per(Key::building), .known_to = KnownTo::building_rule,
     .host_facts = unless_local("city.building"),
     .noun = "building", .phrases = {"{}", "no {}"},
     .help = "The building stands in range and is not obsolete. Local: it is the building in "
             "question."},

    {.kind = Kind::site, .name = "Site", .dialects = mainline(v3_3), .written_as = WrittenAs::row,
     .value = ValueKind::building, .test = is_named<BuildingId>, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none,
     .survives = player_to_world,
     .searches = Search::cities, .reads = locally({Slot::building}), .evaluates = Rules::nothing,
     .cache = until(Fact::building).and_per(Key::building), .known_to = KnownTo::building_rule,
     .host_facts = unless_local("city.building"),
     .noun = "", .phrases = as_written, .help = "As Building, obsolete or not."},

    {.kind = Kind::building_genus, .name = "BuildingGenus", .dialects = since(v3_0),
     .written_as = WrittenAs::row,
     .value = ValueKind::genus, .test = is_of_genus, .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::building}), .evaluates = Rules::nothing,
     .cache = per(Key::building), .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "building", .phrases = as_written,
     .help = "The building in question is of this genus."},

    {.kind = Kind::building_flag, .name = "BuildingFlag", .dialects = mainline(v3_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::building_flag, .test = has_building_flag, .most_rows = unlimited,
     .ranges = {local, tile, city}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = locally({Slot::building}),
     .evaluates = Rules::obsolescence_of_flagged,
     .cache = per(Key::building), .known_to = KnownTo::building_flag_rule,
     .host_facts = unless_local("city.building"),
     .noun = "building", .phrases = as_written,
     .help = "The building in question has the flag, or the city has such a building that is not "
             "obsolete."},

    // Cities.

    {.kind = Kind::min_size, .name = "MinSize", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)).of_quantity({1, limits::city_size}),
     .most_rows = 1,
     .ranges = city_and_routes, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::city_size), .known_to = KnownTo::those_who_see,
     .host_facts = facts("city.size"),
     .noun = "size", .phrases = {"a city of size {} or more", "a city below size {}"},
     .help = "A city in range is of at least this size."},

    {.kind = Kind::min_culture, .name = "MinCulture", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = city_and_routes | player_to_world, .default_range = city, .dated_ranges = none,
     .survives = never,
     .searches = Search::living_players, .reads = by_range, .evaluates = Rules::culture_effects,
     .cache = live, .known_to = KnownTo::owner,
     .host_facts = {.at_place = "city.history", .at_player = "city.history player.history"},
     .noun = "culture", .phrases = as_written,
     .help = "One city or player in range has at least this much culture."},

    {.kind = Kind::min_foreign_pct, .name = "MinForeignPct", .dialects = since(v3_1),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)).of_quantity({0, 100}),
     .most_rows = unlimited,
     .ranges = city_and_routes, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::owner, .host_facts = facts("city.citizens city.size"),
     .noun = "", .phrases = as_written, .help = "At least n percent of the citizens are foreign."},

    {.kind = Kind::nationality, .name = "Nationality", .dialects = since(v2_5),
     .written_as = WrittenAs::row,
     .value = ValueKind::nation, .test = independent, .most_rows = unlimited,
     .ranges = city_and_routes, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::owner, .host_facts = facts("city.citizens player.nation"),
     .noun = "", .phrases = as_written, .help = "A city in range has a citizen of this nation."},

    {.kind = Kind::original_owner, .name = "OriginalOwner", .dialects = mainline(v3_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::nation, .test = exclusive, .most_rows = unlimited,
     .ranges = {city}, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::owner, .host_facts = facts("city.founder player.nation"),
     .noun = "", .phrases = as_written, .help = "A player of this nation founded the city."},

    {.kind = Kind::city_status, .name = "CityStatus", .dialects = since(v3_1),
     .written_as = WrittenAs::row,
     .value = ValueKind::city_status, .test = independent, .most_rows = unlimited,
     .ranges = city_and_routes, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::owner, .host_facts = by_name,
     .noun = "", .phrases = as_written, .help = "A city in range is in this state."},

    {.kind = Kind::good, .name = "Good", .dialects = since(v3_0), .written_as = WrittenAs::row,
     .value = ValueKind::goods, .test = independent, .most_rows = unlimited,
     .ranges = city_and_routes, .default_range = city,
     .dated_ranges = {{trade_route}, Dialects{v3_1} | dialects::fork}, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::goods_requirements,
     .cache = live, .known_to = KnownTo::owner, .host_facts = facts("city.route city.route_goods"),
     .noun = "", .phrases = as_written,
     .help = "The city receives these goods over a trade route."},

    {.kind = Kind::counter, .name = "Counter", .dialects = mainline(v3_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::counter, .test = independent, .most_rows = unlimited,
     .ranges = {city}, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::owner, .host_facts = facts("city.counter"),
     .noun = "", .phrases = as_written, .help = "The city's counter has reached its checkpoint."},

    {.kind = Kind::age, .name = "Age", .dialects = since(v2_6), .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = 3,
     .ranges = {local, city, player}, .default_range = local, .dated_ranges = none,
     .survives = never,
     .searches = Search::players, .reads = locally({Slot::unit}), .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::age_rule,
     .host_facts = {.at_local = "world.turn unit.turn_born",
                    .at_place = "world.turn city.turn_founded", .at_player = "player.age"},
     .noun = "age", .phrases = as_written,
     .help = "The unit (Local), city or player is at least n turns old."},

    // Tiles.

    {.kind = Kind::terrain, .name = "Terrain", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::terrain, .test = is_named<TerrainId>, .most_rows = unlimited,
     .ranges = tile_to_routes, .default_range = tile, .dated_ranges = {{city}, since(v2_5)},
     .survives = never,
     .searches = Search::tiles, .reads = by_range, .evaluates = Rules::nothing,
     .cache = per(Key::ground), .known_to = KnownTo::ground_rule,
     .host_facts = facts("tile.terrain"),
     .noun = "terrain", .phrases = {"{}", "no {}"}, .help = "A tile in range has this terrain."},

    {.kind = Kind::terrain_class, .name = "TerrainClass", .dialects = since(v2_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::terrain_class, .test = is_of_terrain_class, .most_rows = 2,
     .ranges = tile_to_routes, .default_range = tile, .dated_ranges = {{city}, since(v2_5)},
     .survives = never,
     .searches = Search::tiles, .reads = by_range, .evaluates = Rules::nothing,
     .cache = per(Key::ground), .known_to = KnownTo::ground_rule,
     .host_facts = facts("tile.terrain"),
     .noun = "terrain", .phrases = {"{} terrain", "no {} terrain"},
     .help = "A tile in range has terrain of this class."},

    {.kind = Kind::terrain_flag, .name = "TerrainFlag", .dialects = since(v2_5),
     .written_as = WrittenAs::row,
     .value = ValueKind::terrain_flag, .test = has_terrain_flag, .most_rows = unlimited,
     .ranges = tile_to_routes, .default_range = tile, .dated_ranges = {{city}, since(v2_5)},
     .survives = never,
     .searches = Search::tiles, .reads = by_range, .evaluates = Rules::nothing,
     .cache = per(Key::ground), .known_to = KnownTo::ground_rule,
     .host_facts = facts("tile.terrain"),
     .noun = "terrain", .phrases = {"{} terrain", "no {} terrain"},
     .help = "A tile in range has terrain with this flag."},

    {.kind = Kind::terrain_alter, .name = "TerrainAlter", .dialects = since(v2_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::terrain_alteration, .test = allows_alteration, .most_rows = 1,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = Search::tiles, .reads = by_range, .evaluates = Rules::nothing,
     .cache = per(Key::ground), .known_to = KnownTo::ground_rule,
     .host_facts = facts("tile.terrain"),
     .noun = "terrain", .phrases = as_written,
     .help = "The tile's terrain admits this kind of work."},

    {.kind = Kind::extra, .name = "Extra", .dialects = since(v2_6), .written_as = WrittenAs::row,
     .value = ValueKind::extra, .test = is_named<ExtraId>, .most_rows = unlimited,
     .ranges = tile_to_routes | Ranges{local}, .default_range = tile,
     .dated_ranges = {{city}, since(v2_5)}, .survives = never,
     .searches = Search::tiles, .reads = locally({Slot::extra}), .evaluates = Rules::nothing,
     .cache = per(Key::ground), .known_to = KnownTo::ground_rule,
     .host_facts = unless_local("tile.extra"),
     .noun = "", .phrases = {"{}", "no {}"}, .help = "A tile in range has the extra."},

    {.kind = Kind::extra_flag, .name = "ExtraFlag", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::extra_flag, .test = has_extra_flag, .most_rows = unlimited,
     .ranges = tile_to_routes | Ranges{local}, .default_range = tile,
     .dated_ranges = {{city}, since(v2_5)}, .survives = never,
     .searches = Search::tiles, .reads = locally({Slot::extra}), .evaluates = Rules::nothing,
     .cache = per(Key::ground), .known_to = KnownTo::ground_rule,
     .host_facts = unless_local("tile.extra"),
     .noun = "", .phrases = as_written, .help = "A tile in range has an extra with this flag."},

    {.kind = Kind::road_flag, .name = "RoadFlag", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::road_flag, .test = has_road_flag, .most_rows = unlimited,
     .ranges = tile_to_routes | Ranges{local}, .default_range = tile,
     .dated_ranges = {{city}, since(v2_5)}, .survives = never,
     .searches = Search::tiles, .reads = locally({Slot::extra}), .evaluates = Rules::nothing,
     .cache = per(Key::ground), .known_to = KnownTo::ground_rule,
     .host_facts = unless_local("tile.extra"),
     .noun = "", .phrases = as_written, .help = "A tile in range has a road with this flag."},

    {.kind = Kind::base_flag, .name = "BaseFlag", .dialects = between(v2_6, v3_0) | dialects::fork,
     .written_as = WrittenAs::row,
     .value = ValueKind::base_flag, .test = has_base_flag, .most_rows = unlimited,
     .ranges = tile_to_routes, .default_range = tile, .dated_ranges = {{city}, since(v2_5)},
     .survives = never,
     .searches = Search::tiles, .reads = by_range, .evaluates = Rules::nothing,
     .cache = per(Key::ground), .known_to = KnownTo::ground_rule,
     .host_facts = unless_local("tile.extra"),
     .noun = "", .phrases = as_written, .help = "A tile in range has a base with this flag."},

    {.kind = Kind::city_tile, .name = "CityTile", .dialects = since(v2_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::city_tile, .test = independent, .most_rows = 1,
     .ranges = tile_and_neighbours, .default_range = tile,
     .dated_ranges = {{cardinal, adjacent}, since(v2_4)}, .survives = never,
     .searches = Search::tiles, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::city_tile_rule, .host_facts = by_name,
     .noun = "", .phrases = as_written,
     .help = "A tile in range is a city's centre, is claimed, and so on."},

    {.kind = Kind::max_units_on_tile, .name = "MaxUnitsOnTile", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_most(from(0)), .most_rows = unlimited,
     .ranges = tile_and_neighbours, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = Search::tiles, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::unit_count_rule, .host_facts = facts("unit.tile"),
     .noun = "number of units", .phrases = as_written,
     .help = "Some tile in range holds n units or fewer."},

    {.kind = Kind::max_top_units_on_tile, .name = "MaxTopUnitsOnTile",
     .dialects = mainline(v3_4_dev), .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_most(from(0)), .most_rows = unlimited,
     .ranges = tile_and_neighbours, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = Search::tiles, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::unit_count_rule,
     .host_facts = facts("unit.tile unit.transport"),
     .noun = "", .phrases = as_written, .help = "As MaxUnitsOnTile, without cargo."},

    {.kind = Kind::min_latitude, .name = "MinLatitude", .dialects = mainline(v3_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(latitudes), .most_rows = unlimited,
     .ranges = tile_and_neighbours | Ranges{world}, .default_range = tile, .dated_ranges = none,
     .survives = never,
     .searches = Search::nothing, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "", .phrases = as_written,
     .help = "The latitude, from -1000 to 1000, is at least n: of the tile, of a neighbour, or "
             "anywhere."},

    {.kind = Kind::max_latitude, .name = "MaxLatitude", .dialects = mainline(v3_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_most(latitudes), .most_rows = unlimited,
     .ranges = tile_and_neighbours | Ranges{world}, .default_range = tile, .dated_ranges = none,
     .survives = never,
     .searches = Search::nothing, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "", .phrases = as_written, .help = "As MinLatitude, for at most n."},

    {.kind = Kind::max_distance_sq, .name = "MaxDistanceSq", .dialects = mainline(v3_3),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_most(from(0)), .most_rows = unlimited,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = always({Slot::tile, Slot::other_tile}),
     .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "", .phrases = as_written,
     .help = "The squared distance to the other tile is at most n."},

    {.kind = Kind::max_region_tiles, .name = "MaxRegionTiles", .dialects = mainline(v3_3),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_most(from(1)), .most_rows = unlimited,
     .ranges = {cardinal, adjacent, continent}, .default_range = continent, .dated_ranges = none,
     .survives = never,
     .searches = Search::nothing, .reads = always({Slot::tile}), .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::nobody, .host_facts = facts("tile.terrain"),
     .noun = "", .phrases = as_written,
     .help = "At most n tiles in range belong to the tile's own continent or ocean."},

    {.kind = Kind::tile_relation, .name = "TileRel", .dialects = mainline(v3_3),
     .written_as = WrittenAs::row,
     .value = ValueKind::tile_relation, .test = independent, .most_rows = unlimited,
     .ranges = tile_and_neighbours, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = always({Slot::tile, Slot::other_tile}),
     .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::nobody, .host_facts = facts("tile.terrain"),
     .noun = "", .phrases = as_written,
     .help = "A tile in range stands in this relation to the other tile."},

    // Units.

    {.kind = Kind::unit_type, .name = "UnitType", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::unit_type, .test = is_named<UnitTypeId>, .most_rows = 1,
     .ranges = unit_ranges, .default_range = local,
     .dated_ranges = {tile_and_neighbours, mainline(v3_3)}, .survives = never,
     .searches = Search::tiles, .reads = locally({Slot::unit_type}), .evaluates = Rules::nothing,
     .cache = per(Key::unit_type), .known_to = KnownTo::unit_type_rule,
     .host_facts = unless_local("unit.tile"),
     .noun = "unit type", .phrases = {"a {} unit", "a unit other than {}"},
     .help = "The unit type is this one. At the ranges of tiles: some unit there is of it."},

    {.kind = Kind::unit_flag, .name = "UnitFlag", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::unit_flag, .test = has_unit_flag, .most_rows = unlimited,
     .ranges = unit_ranges, .default_range = local,
     .dated_ranges = {tile_and_neighbours, mainline(v3_3)}, .survives = never,
     .searches = Search::tiles, .reads = locally({Slot::unit_type}), .evaluates = Rules::nothing,
     .cache = per(Key::unit_type), .known_to = KnownTo::unit_type_rule,
     .host_facts = unless_local("unit.tile"),
     .noun = "unit type", .phrases = {"a unit marked {}", "a unit not marked {}"},
     .help = "The unit type has the flag."},

    {.kind = Kind::unit_class, .name = "UnitClass", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::unit_class, .test = is_of_unit_class, .most_rows = 1,
     .ranges = unit_ranges, .default_range = local,
     .dated_ranges = {tile_and_neighbours, mainline(v3_3)}, .survives = never,
     .searches = Search::tiles, .reads = locally({Slot::unit_type}), .evaluates = Rules::nothing,
     .cache = per(Key::unit_type), .known_to = KnownTo::unit_type_rule,
     .host_facts = unless_local("unit.tile"),
     .noun = "unit type", .phrases = {"a {} unit", "a unit that is not {}"},
     .help = "The unit type is of this class."},

    {.kind = Kind::unit_class_flag, .name = "UnitClassFlag", .dialects = since(v2_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::unit_class_flag, .test = has_unit_class_flag, .most_rows = unlimited,
     .ranges = unit_ranges, .default_range = local,
     .dated_ranges = {tile_and_neighbours, mainline(v3_3)}, .survives = never,
     .searches = Search::tiles, .reads = locally({Slot::unit_type}), .evaluates = Rules::nothing,
     .cache = per(Key::unit_type), .known_to = KnownTo::unit_type_rule,
     .host_facts = unless_local("unit.tile"),
     .noun = "unit type", .phrases = as_written, .help = "The unit type's class has the flag."},

    {.kind = Kind::unit_state, .name = "UnitState", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::unit_state, .test = independent, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::unit}), .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::unit_state_rule, .host_facts = by_name,
     .noun = "", .phrases = as_written, .help = "The unit is in this state."},

    {.kind = Kind::min_veteran, .name = "MinVeteran", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::unit}), .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::those_who_see, .host_facts = facts("unit.veteran"),
     .noun = "veteran level", .phrases = as_written,
     .help = "The veteran level, from 0, is at least n."},

    {.kind = Kind::min_move_frags, .name = "MinMoveFrags", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::unit}), .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::owner, .host_facts = facts("unit.moves"),
     .noun = "number of fragments", .phrases = as_written,
     .help = "The unit has at least n move fragments left."},

    {.kind = Kind::min_hit_points, .name = "MinHitPoints", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::unit}), .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::those_who_see, .host_facts = facts("unit.hit_points"),
     .noun = "number of hit points", .phrases = as_written,
     .help = "The unit has at least n hit points."},

    {.kind = Kind::form_age, .name = "FormAge", .dialects = mainline(v3_3),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::unit}), .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::owner, .host_facts = facts("world.turn unit.turn_formed"),
     .noun = "", .phrases = as_written,
     .help = "The unit has been of its type for at least n turns."},

    {.kind = Kind::activity, .name = "Activity", .dialects = since(v3_1),
     .written_as = WrittenAs::row,
     .value = ValueKind::activity, .test = exclusive, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::unit}).or_else(Slot::activity),
     .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::those_who_see, .host_facts = facts("unit.activity"),
     .noun = "", .phrases = as_written, .help = "The unit is engaged in this activity."},

    // The question itself.

    {.kind = Kind::action, .name = "Action", .dialects = since(v3_0), .written_as = WrittenAs::row,
     .value = ValueKind::action, .test = exclusive, .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::action}).no_if_empty(),
     .evaluates = Rules::nothing,
     .cache = per(Key::action), .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "action", .phrases = {"the action {}", "an action other than {}"},
     .help = "The action in question is this one."},

    {.kind = Kind::output_type, .name = "OutputType", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::output, .test = exclusive, .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::output}).no_if_empty(),
     .evaluates = Rules::nothing,
     .cache = per(Key::output), .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "output", .phrases = {"{} as the output", "an output other than {}"},
     .help = "The output in question is this one."},

    {.kind = Kind::specialist, .name = "Specialist", .dialects = all, .written_as = WrittenAs::row,
     .value = ValueKind::specialist, .test = exclusive, .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::specialist}).no_if_empty(),
     .evaluates = Rules::nothing,
     .cache = per(Key::specialist), .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "specialist", .phrases = {"the specialist {}", "a specialist other than {}"},
     .help = "The specialist in question is this one."},

    {.kind = Kind::vision_layer, .name = "VisionLayer", .dialects = dialects::fork,
     .written_as = WrittenAs::row,
     .value = ValueKind::vision_layer, .test = exclusive, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::vision_layer}),
     .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "", .phrases = as_written, .help = "The vision layer in question is this one."},

    {.kind = Kind::intelligence, .name = "NationalIntelligence", .dialects = dialects::fork,
     .written_as = WrittenAs::row,
     .value = ValueKind::intelligence, .test = exclusive, .most_rows = unlimited,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = always({Slot::intelligence}),
     .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "", .phrases = as_written,
     .help = "The kind of intelligence in question is this one."},

    // The calendar and the settings.

    {.kind = Kind::min_year, .name = "MinYear", .dialects = since(v2_2),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(any_int), .most_rows = 1,
     .ranges = {world}, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::date), .known_to = KnownTo::everybody, .host_facts = facts("world.year"),
     .noun = "year", .phrases = {"the year {} or later", "a year before {}"},
     .help = "The year is n or later."},

    {.kind = Kind::min_calendar_fragment, .name = "MinCalFrag", .dialects = since(v3_0),
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_least(from(0)), .most_rows = 1,
     .ranges = {world}, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::date), .known_to = KnownTo::everybody,
     .host_facts = facts("world.fragment"),
     .noun = "", .phrases = as_written, .help = "The fragment of the year is n or later."},

    {.kind = Kind::topology, .name = "Topology", .dialects = since(v2_6),
     .written_as = WrittenAs::row,
     .value = ValueKind::topology, .test = independent, .most_rows = unlimited,
     .ranges = {world}, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = by_range, .evaluates = Rules::nothing,
     .cache = whole_game, .known_to = KnownTo::everybody, .host_facts = by_name,
     .noun = "", .phrases = as_written, .help = "The map has this property."},

    {.kind = Kind::server_setting, .name = "ServerSetting", .dialects = since(v3_0),
     .written_as = WrittenAs::row,
     .value = ValueKind::setting, .test = independent, .most_rows = unlimited,
     .ranges = {world}, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until_cleared, .known_to = KnownTo::everybody, .host_facts = by_name,
     .noun = "", .phrases = as_written, .help = "The setting is on."},

    // Our own, for events.

    {.kind = Kind::event, .name = "Event", .dialects = ours, .written_as = WrittenAs::row,
     .value = ValueKind::event, .test = independent, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = always({}), .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "", .phrases = as_written,
     .help = "Makes the section an event effect, which acts each time that this event fires."},

    {.kind = Kind::disaster, .name = "Disaster", .dialects = ours, .written_as = WrittenAs::row,
     .value = ValueKind::disaster, .test = exclusive, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({Slot::topic}), .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "", .phrases = as_written, .help = "The disaster of the event is this one."},

    {.kind = Kind::variable, .name = "Variable", .dialects = ours, .written_as = WrittenAs::row,
     .value = ValueKind::variable, .test = own_comparison, .most_rows = unlimited,
     .ranges = Ranges{city} | player_to_world, .default_range = player, .dated_ranges = none,
     .survives = never,
     .searches = Search::players, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::variable), .known_to = KnownTo::variable_rule, .host_facts = no_facts,
     .noun = "value", .phrases = {"the variable {}", "not the variable {}"},
     .help = "The variable is not 0, or passes a comparison such as \"x >= 3\"."},

    {.kind = Kind::effect, .name = "Effect", .dialects = ours, .written_as = WrittenAs::row,
     .value = ValueKind::effect_type, .test = own_comparison, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = locally({}), .evaluates = Rules::named_effect,
     .cache = live, .known_to = KnownTo::nobody, .host_facts = no_facts,
     .noun = "total", .phrases = as_written,
     .help = "The total of an effect type is above 0, or passes a comparison. For event effects "
             "and discoveries only."},

    {.kind = Kind::city_nearby, .name = "CityNearby", .dialects = ours,
     .written_as = WrittenAs::row,
     .value = ValueKind::number, .test = at_most(from(0)), .most_rows = unlimited,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = Search::nearby_tiles, .reads = by_range, .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::city_nearby_rule, .host_facts = facts("city.tile"),
     .noun = "", .phrases = as_written,
     .help = "A city stands within this squared distance of the tile."},

    // Our own, for discoveries.

    {.kind = Kind::discovery, .name = "Discovery", .dialects = ours, .written_as = WrittenAs::row,
     .value = ValueKind::discovery, .test = exclusive_at_local, .most_rows = unlimited,
     .ranges = any_city | Ranges{local}, .default_range = city, .dated_ranges = none,
     .survives = never,
     .searches = Search::cities, .reads = locally({Slot::topic}), .evaluates = Rules::nothing,
     .cache = until(Fact::group), .known_to = KnownTo::owner, .host_facts = no_facts,
     .noun = "", .phrases = {"the discovery {}", "not having discovered {}"},
     .help = "A city in range holds the discovery. Local: it is the discovery of the event."},

    {.kind = Kind::knowledge, .name = "Knowledge", .dialects = ours, .written_as = WrittenAs::row,
     .value = ValueKind::knowledge, .test = own_comparison.of_quantity({.min = 0}),
     .most_rows = unlimited,
     .ranges = any_city, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::group), .known_to = KnownTo::owner, .host_facts = by_name,
     .noun = "value", .phrases = {"the knowledge {}", "not having the knowledge {}"},
     .help = "A city in range has some of the knowledge, or passes a comparison such as "
             "\"shipbuilding >= 5\"."},

    {.kind = Kind::group_skill, .name = "GroupSkill", .dialects = ours,
     .written_as = WrittenAs::row,
     .value = ValueKind::trait, .test = independent, .most_rows = unlimited,
     .ranges = any_city, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::group), .known_to = KnownTo::owner, .host_facts = no_facts,
     .noun = "", .phrases = as_written, .help = "A city in range has the skill."},

    {.kind = Kind::group_activity, .name = "GroupActivity", .dialects = ours,
     .written_as = WrittenAs::row,
     .value = ValueKind::trait, .test = independent, .most_rows = unlimited,
     .ranges = any_city, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::group), .known_to = KnownTo::owner, .host_facts = no_facts,
     .noun = "", .phrases = as_written, .help = "A city in range has the activity."},

    {.kind = Kind::group_property, .name = "GroupProperty", .dialects = ours,
     .written_as = WrittenAs::row,
     .value = ValueKind::trait, .test = independent, .most_rows = unlimited,
     .ranges = any_city, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::group), .known_to = KnownTo::owner, .host_facts = no_facts,
     .noun = "", .phrases = as_written, .help = "A city in range has the property."},

    {.kind = Kind::population, .name = "group_population", .dialects = ours,
     .written_as = WrittenAs::function,
     .value = ValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = {city}, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = Search::cities, .reads = by_range, .evaluates = Rules::nothing,
     .cache = until(Fact::city_size), .known_to = KnownTo::those_who_see,
     .host_facts = facts("city.size"),
     .noun = "population", .phrases = as_written,
     .help = "The city has at least n people. Written as a condition, not as a row."},

    {.kind = Kind::cell, .name = "cell", .dialects = ours, .written_as = WrittenAs::function,
     .value = ValueKind::cell_quantity, .test = own_comparison, .most_rows = unlimited,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = always({Slot::tile}).or_else(Slot::city),
     .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::those_who_see, .host_facts = by_name,
     .noun = "value", .phrases = as_written,
     .help = "A quantity of the tile, such as its arability, passes a comparison. Written as a "
             "condition, not as a row."},

    {.kind = Kind::main_biome, .name = "cell_biome_most_present", .dialects = ours,
     .written_as = WrittenAs::function,
     .value = ValueKind::cell_quantity, .test = exclusive, .most_rows = unlimited,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = always({Slot::tile}).or_else(Slot::city),
     .evaluates = Rules::nothing,
     .cache = live, .known_to = KnownTo::those_who_see, .host_facts = by_name,
     .noun = "terrain", .phrases = as_written,
     .help = "The biome has the largest share of the tile. Written as a condition, not as a row."},

    // What the loader cannot read.

    {.kind = Kind::undecided, .name = "Undecided", .dialects = ours,
     .written_as = WrittenAs::nothing,
     .value = ValueKind::nothing, .test = independent, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = Search::nothing, .reads = always({}), .evaluates = Rules::nothing,
     .cache = until_cleared, .known_to = KnownTo::everybody, .host_facts = no_facts,
     .noun = "", .phrases = as_written,
     .help = "Stands for a requirement of a development version whose meaning we do not know. "
             "Always maybe."},
});
// clang-format on

namespace {

static_assert(in_enum_order(requirement_table, &RequirementInfo::kind),
              "the rows must be in the order of RequirementKind");

constexpr bool has_its_default_range(const RequirementInfo& row) {
  return row.ranges.contains(row.default_range);
}
static_assert(std::ranges::all_of(requirement_table, has_its_default_range));

constexpr bool compares_a_number_if_it_names_one(const RequirementInfo& row) {
  const bool has_comparison = std::holds_alternative<NumberTest>(row.test.form) &&
                              std::get<NumberTest>(row.test.form).comparison;
  return has_comparison == (row.value == ValueKind::number);
}
static_assert(std::ranges::all_of(requirement_table, compares_a_number_if_it_names_one));

constexpr bool tests_the_ground_if_it_says_so(const RequirementInfo& row) {
  return row.test.is_of_ground() || row.known_to != KnownTo::ground_rule;
}
static_assert(std::ranges::all_of(requirement_table, tests_the_ground_if_it_says_so));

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

std::span<const RequirementAlias> requirement_aliases() {
  return aliases;
}

std::optional<RequirementKind> find_requirement_kind(std::string_view name) {
  const auto kind = find_row(requirement_table, name, &RequirementInfo::kind);
  return kind ? kind : find_row(aliases, name, &RequirementAlias::kind);
}

}  // namespace civrules
