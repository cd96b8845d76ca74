#include <algorithm>

#include "rules/conditions/definition_tests.hpp"
#include "rules/conditions/requirement_info.hpp"

// One row for each requirement type. requirement_info.hpp says what the columns mean.

namespace civrules {
namespace {

using Kind = RequirementKind;
using enum Dialect;
using enum NameTest;
using enum Range;
using dialects::all, dialects::between, dialects::mainline, dialects::ours, dialects::since;
using namespace definition_tests;

// For `test` and `most_rows`.

constexpr AmountRange any_int{std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};
constexpr AmountRange latitudes{-1000, 1000};
constexpr AmountRange from(int least) {
  return {least, any_int.max};
}
constexpr NumberTest at_least(AmountRange accepted) {
  return {Comparison::at_least, accepted};
}
constexpr NumberTest at_most(AmountRange accepted) {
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
constexpr DialectSpecificRanges none{};
constexpr Ranges never{};

// For `reads`.

constexpr ContextSlotUse by_range{};
constexpr ContextSlotUse locally(ContextSlots slots) {
  return {slots};
}
constexpr ContextSlotUse always(ContextSlots slots) {
  return {slots, slots};
}

// For `cache`. It is always right to test a requirement live, in each query, but it is slower.

constexpr RequirementCaching live{};
constexpr RequirementCaching until_cleared{RequirementCaching::Lifetime::until_cleared};
constexpr RequirementCaching whole_game{RequirementCaching::Lifetime::whole_game};
constexpr RequirementCaching until(WatchedFactKind changed) {
  return {RequirementCaching::Lifetime::until_fact_changes, changed};
}
constexpr RequirementCaching per(CacheKey definition) {
  return live.and_per(definition);
}

// For `host_facts`.

/// It reads only the context, the shape of the map, or what the engine keeps itself.
constexpr HostFactNames no_facts{};
/// All of its facts follow from the thing that it names.
constexpr HostFactNames by_name{};
constexpr HostFactNames facts(std::string_view names) {
  return {names, names, names};
}
constexpr HostFactNames unless_local(std::string_view names) {
  return {"", names, names};
}

}  // namespace

// clang-format off
constexpr std::array<RequirementInfo, requirement_kind_count> requirement_table =
    std::to_array<RequirementInfo>({
    {.kind = Kind::none, .name = "None", .dialects = all, .written_as = RequirementNotation::row,
     .value = RequirementValueKind::nothing, .test = independent, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none, .survives = every_range,
     .searches = RangeMembers::nothing, .reads = always({}), .evaluates = NestedRules::nothing,
     .cache = until_cleared, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "", .phrases = {"nothing more", "what can never be"},
     .help = "Always holds."},

    // Players.

    {.kind = Kind::tech, .name = "Tech", .dialects = all, .written_as = RequirementNotation::row,
     .value = RequirementValueKind::tech, .test = is_named<TechId>, .most_rows = unlimited,
     .ranges = player_to_world | Ranges{local}, .default_range = player,
     .dated_ranges = {{local}, mainline(v3_3)}, .survives = {world},
     .searches = RangeMembers::living_players,
     .reads = locally({ContextSlot::player}).or_else(ContextSlot::topic),
     .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::tech), .known_to = RequirementVisibility::embassies,
     .host_facts = {.at_local = "player.researching", .at_player = "player.tech"},
     .noun = "", .phrases = {"the tech {}", "no knowledge of {}"},
     .help = "A player in range knows the tech. Local: it is the tech of the event, or else the "
             "one being researched."},

    {.kind = Kind::tech_flag, .name = "TechFlag", .dialects = since(v2_5),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::tech_flag, .test = has_tech_flag, .most_rows = unlimited,
     .ranges = player_to_world | Ranges{local}, .default_range = player,
     .dated_ranges = {{local}, mainline(v3_3)}, .survives = never,
     .searches = RangeMembers::players,
     .reads = locally({ContextSlot::player}).or_else(ContextSlot::topic),
     .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::any_tech), .known_to = RequirementVisibility::embassies,
     .host_facts = {.at_local = "player.researching", .at_player = "player.tech"},
     .noun = "", .phrases = {"a tech that gives {}", "no tech that gives {}"},
     .help = "As Tech, for any tech with the flag."},

    {.kind = Kind::min_techs, .name = "MinTechs", .dialects = since(v3_0),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = 2,
     .ranges = player_to_world, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::players, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::any_tech), .known_to = RequirementVisibility::tech_count_rule,
     .host_facts = facts("player.tech"),
     .noun = "number of techs",
     .phrases = {"{} tech{s} or more known", "fewer than {} tech{s} known"},
     .help = "At least n techs are known. Never decided at Team and Alliance."},

    {.kind = Kind::future_techs, .name = "FutureTechs", .dialects = mainline(v3_4_dev),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = player_to_world, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::players, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::any_tech), .known_to = RequirementVisibility::owner,
     .host_facts = facts("player.future_techs"),
     .noun = "", .phrases = {"{} future tech{s} or more", "fewer than {} future tech{s}"},
     .help = "A player in range has at least n future techs."},

    {.kind = Kind::government, .name = "Gov", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::government, .test = exclusive, .most_rows = 1,
     .ranges = {player, local}, .default_range = player, .dated_ranges = {{local}, ours},
     .survives = never,
     .searches = RangeMembers::players, .reads = locally({ContextSlot::player, ContextSlot::topic}),
     .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::government), .known_to = RequirementVisibility::embassies,
     .host_facts = unless_local("player.government"),
     .noun = "government", .phrases = {"the government {}", "a government other than {}"},
     .help = "The player has this government. Local: it is the government of the event."},

    {.kind = Kind::achievement, .name = "Achievement", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::achievement, .test = exclusive_at_local, .most_rows = unlimited,
     .ranges = player_to_world | Ranges{local}, .default_range = player,
     .dated_ranges = {{local}, ours}, .survives = never,
     .searches = RangeMembers::players, .reads = locally({ContextSlot::player, ContextSlot::topic}),
     .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::achievement), .known_to = RequirementVisibility::owner,
     .host_facts = unless_local("player.achievement"),
     .noun = "", .phrases = {"the achievement {}", "no achievement {}"},
     .help = "A player in range has the achievement. Local: it is the achievement of the event."},

    {.kind = Kind::style, .name = "Style", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::style, .test = exclusive, .most_rows = 1,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::players, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = whole_game, .known_to = RequirementVisibility::everybody,
     .host_facts = facts("player.style"),
     .noun = "", .phrases = {"a nation of the style {}", "a nation of another style than {}"},
     .help = "The player has this style."},

    {.kind = Kind::ai, .name = "AI", .dialects = since(v2_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::ai_level, .test = exclusive, .most_rows = 1,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::players, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = whole_game, .known_to = RequirementVisibility::everybody,
     .host_facts = facts("player.ai_level"),
     .noun = "", .phrases = {"a computer player at level {}", "no computer player at level {}"},
     .help = "The computer plays the player, at exactly this level."},

    {.kind = Kind::nation, .name = "Nation", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::nation, .test = is_named<NationId>, .most_rows = unlimited,
     .ranges = player_to_world, .default_range = player, .dated_ranges = none, .survives = {world},
     .searches = RangeMembers::players, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = whole_game, .known_to = RequirementVisibility::everybody,
     .host_facts = facts("player.nation"),
     .noun = "nation", .phrases = {"the nation {}", "a nation other than {}"},
     .help = "A player in range is of this nation."},

    {.kind = Kind::nation_group, .name = "NationGroup", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::nation_group, .test = is_in_nation_group,
     .most_rows = unlimited,
     .ranges = player_to_world, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::living_players, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = whole_game, .known_to = RequirementVisibility::everybody,
     .host_facts = facts("player.nation"),
     .noun = "", .phrases = {"a nation of the group {}", "a nation outside the group {}"},
     .help = "A player in range is of a nation in this group."},

    {.kind = Kind::min_cities, .name = "MinCities", .dialects = mainline(v3_3),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::players, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::embassies, .host_facts = no_facts,
     .noun = "number of cities", .phrases = {"{} cities or more", "fewer than {} cities"},
     .help = "The player has at least n cities."},

    {.kind = Kind::player_flag, .name = "PlayerFlag", .dialects = mainline(v3_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::player_flag, .test = independent, .most_rows = unlimited,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::players, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::player_flag_rule, .host_facts = by_name,
     .noun = "", .phrases = {"a player marked {}", "a player not marked {}"},
     .help = "The player has the flag."},

    {.kind = Kind::player_state, .name = "PlayerState", .dialects = mainline(v3_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::player_state, .test = independent, .most_rows = unlimited,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::players, .reads = by_range, .evaluates = NestedRules::capital_effect,
     .cache = live, .known_to = RequirementVisibility::player_state_rule, .host_facts = by_name,
     .noun = "", .phrases = {"{}", "{}"},
     .help = "The player is a barbarian, or has a capital."},

    // Diplomacy.

    {.kind = Kind::diplomacy, .name = "DiplRel", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::relation, .test = exclusive_at_local, .most_rows = unlimited,
     .ranges = player_to_world | Ranges{local}, .default_range = player, .dated_ranges = none,
     .survives = never,
     .searches = RangeMembers::living_players,
     .reads = locally({ContextSlot::player, ContextSlot::other_player}),
     .evaluates = NestedRules::embassy_effect,
     .cache = live, .known_to = RequirementVisibility::relation_rule, .host_facts = by_name,
     .noun = "state", .phrases = {"{}", "{}"},
     .help = "The relation holds from the player to the other player (Local), or from a player "
             "in range to anybody."},

    {.kind = Kind::diplomacy_tile, .name = "DiplRelTile", .dialects = mainline(v3_1),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::relation, .test = independent, .most_rows = unlimited,
     .ranges = {local, player, team, alliance}, .default_range = player, .dated_ranges = none,
     .survives = never,
     .searches = RangeMembers::players,
     .reads = locally({ContextSlot::player, ContextSlot::tile}).elsewhere({ContextSlot::tile}),
     .evaluates = NestedRules::embassy_effect,
     .cache = live, .known_to = RequirementVisibility::tile_owner_relation_rule,
     .host_facts = facts("tile.owner"),
     .noun = "", .phrases = {"{} for the tile's owner", "{} for the tile's owner"},
     .help = "As DiplRel, from the tile's owner to the player."},

    {.kind = Kind::diplomacy_tile_other, .name = "DiplRelTileOther", .dialects = mainline(v3_1),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::relation, .test = independent, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::players,
     .reads = locally({ContextSlot::other_player, ContextSlot::tile}),
     .evaluates = NestedRules::embassy_effect,
     .cache = live, .known_to = RequirementVisibility::tile_owner_relation_rule,
     .host_facts = facts("tile.owner"),
     .noun = "",
     .phrases = {"{} between the tile's owner and the other nation",
                 "{} between the tile's owner and the other nation"},
     .help = "The relation holds from the tile's owner to the other player."},

    {.kind = Kind::diplomacy_unit, .name = "DiplRelUnitAny", .dialects = mainline(v3_1),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::relation, .test = independent, .most_rows = unlimited,
     .ranges = {local, player, team, alliance}, .default_range = player, .dated_ranges = none,
     .survives = never,
     .searches = RangeMembers::players,
     .reads = locally({ContextSlot::player, ContextSlot::tile}).elsewhere({ContextSlot::tile}),
     .evaluates = NestedRules::embassy_effect,
     .cache = live, .known_to = RequirementVisibility::unit_owner_relation_rule,
     .host_facts = facts("unit.tile"),
     .noun = "",
     .phrases = {"{} for the owner of a unit there", "{} for the owner of a unit there"},
     .help = "As DiplRel, from the owner of some unit on the tile to the player."},

    {.kind = Kind::diplomacy_unit_other, .name = "DiplRelUnitAnyOther", .dialects = mainline(v3_1),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::relation, .test = independent, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::players,
     .reads = locally({ContextSlot::other_player, ContextSlot::tile}),
     .evaluates = NestedRules::embassy_effect,
     .cache = live, .known_to = RequirementVisibility::unit_owner_relation_rule,
     .host_facts = facts("unit.tile"),
     .noun = "",
     .phrases = {"{} between the owner of a unit there and the other nation",
                 "{} between the owner of a unit there and the other nation"},
     .help = "The relation holds from the owner of some unit on the tile to the other player."},

    // Buildings.

    {.kind = Kind::building, .name = "Building", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::building, .test = is_named<BuildingId>, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none,
     .survives = player_to_world,
     .searches = RangeMembers::cities, .reads = locally({ContextSlot::building}),
     .evaluates = NestedRules::obsolescence,
     .cache = until(WatchedFactKind::building).and_per(CacheKey::building),
     .known_to = RequirementVisibility::building_rule, .host_facts = unless_local("city.building"),
     .noun = "building", .phrases = {"{}", "no {}"},
     .help = "The building stands in range and is not obsolete. Local: it is the building in "
             "question."},

    {.kind = Kind::site, .name = "Site", .dialects = mainline(v3_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::building, .test = is_named<BuildingId>, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none,
     .survives = player_to_world,
     .searches = RangeMembers::cities, .reads = locally({ContextSlot::building}),
     .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::building).and_per(CacheKey::building),
     .known_to = RequirementVisibility::building_rule, .host_facts = unless_local("city.building"),
     .noun = "", .phrases = {"{}, even if obsolete,", "no {}, not even an obsolete one,"},
     .help = "As Building, obsolete or not."},

    {.kind = Kind::building_genus, .name = "BuildingGenus", .dialects = since(v3_0),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::genus, .test = is_of_genus, .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::building}),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::building), .known_to = RequirementVisibility::everybody,
     .host_facts = no_facts,
     .noun = "building", .phrases = {"{}", "anything but {}"},
     .help = "The building in question is of this genus."},

    {.kind = Kind::building_flag, .name = "BuildingFlag", .dialects = mainline(v3_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::building_flag, .test = has_building_flag,
     .most_rows = unlimited,
     .ranges = {local, tile, city}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = locally({ContextSlot::building}),
     .evaluates = NestedRules::obsolescence_of_flagged,
     .cache = per(CacheKey::building), .known_to = RequirementVisibility::building_flag_rule,
     .host_facts = unless_local("city.building"),
     .noun = "building", .phrases = {"a building marked {}", "no building marked {}"},
     .help = "The building in question has the flag, or the city has such a building that is not "
             "obsolete."},

    // Cities.

    {.kind = Kind::min_size, .name = "MinSize", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number,
     .test = at_least(from(1)).of_quantity({1, limits::city_size}), .most_rows = 1,
     .ranges = city_and_routes, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::city_size), .known_to = RequirementVisibility::those_who_see,
     .host_facts = facts("city.size"),
     .noun = "size", .phrases = {"a city of size {} or more", "a city below size {}"},
     .help = "A city in range is of at least this size."},

    {.kind = Kind::min_culture, .name = "MinCulture", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = city_and_routes | player_to_world, .default_range = city, .dated_ranges = none,
     .survives = never,
     .searches = RangeMembers::living_players, .reads = by_range,
     .evaluates = NestedRules::culture_effects,
     .cache = live, .known_to = RequirementVisibility::owner,
     .host_facts = {.at_place = "city.history", .at_player = "city.history player.history"},
     .noun = "culture", .phrases = {"{} culture or more", "less than {} culture"},
     .help = "One city or player in range has at least this much culture."},

    {.kind = Kind::min_foreign_pct, .name = "MinForeignPct", .dialects = since(v3_1),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)).of_quantity({0, 100}),
     .most_rows = unlimited,
     .ranges = city_and_routes, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::owner,
     .host_facts = facts("city.citizens city.size"),
     .noun = "", .phrases = {"{}% foreign citizens or more", "less than {}% foreign citizens"},
     .help = "At least n percent of the citizens are foreign."},

    {.kind = Kind::nationality, .name = "Nationality", .dialects = since(v2_5),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::nation, .test = independent, .most_rows = unlimited,
     .ranges = city_and_routes, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::owner,
     .host_facts = facts("city.citizens player.nation"),
     .noun = "", .phrases = {"{} citizens", "no {} citizens"},
     .help = "A city in range has a citizen of this nation."},

    {.kind = Kind::original_owner, .name = "OriginalOwner", .dialects = mainline(v3_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::nation, .test = exclusive, .most_rows = unlimited,
     .ranges = {city}, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::owner,
     .host_facts = facts("city.founder player.nation"),
     .noun = "",
     .phrases = {"a city founded by the nation {}", "a city not founded by the nation {}"},
     .help = "A player of this nation founded the city."},

    {.kind = Kind::city_status, .name = "CityStatus", .dialects = since(v3_1),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::city_status, .test = independent, .most_rows = unlimited,
     .ranges = city_and_routes, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::owner, .host_facts = by_name,
     .noun = "", .phrases = {"{}", "{}"},
     .help = "A city in range is in this state."},

    {.kind = Kind::good, .name = "Good", .dialects = since(v3_0),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::goods, .test = independent, .most_rows = unlimited,
     .ranges = city_and_routes, .default_range = city,
     .dated_ranges = {{trade_route}, Dialects{v3_1} | dialects::fork}, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range,
     .evaluates = NestedRules::goods_requirements,
     .cache = live, .known_to = RequirementVisibility::owner,
     .host_facts = facts("city.route city.route_goods"),
     .noun = "", .phrases = {"{} coming by trade", "no {} coming by trade"},
     .help = "The city receives these goods over a trade route."},

    {.kind = Kind::counter, .name = "Counter", .dialects = mainline(v3_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::counter, .test = independent, .most_rows = unlimited,
     .ranges = {city}, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::owner, .host_facts = facts("city.counter"),
     .noun = "", .phrases = {"the count of {} reached", "the count of {} not reached"},
     .help = "The city's counter has reached its checkpoint."},

    {.kind = Kind::age, .name = "Age", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = 3,
     .ranges = {local, city, player}, .default_range = local, .dated_ranges = none,
     .survives = never,
     .searches = RangeMembers::players, .reads = locally({ContextSlot::unit}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::age_rule,
     .host_facts = {.at_local = "world.turn unit.turn_born",
                    .at_place = "world.turn city.turn_founded", .at_player = "player.age"},
     .noun = "age", .phrases = {"an age of {} turn{s} or more", "an age below {} turn{s}"},
     .help = "The unit (Local), city or player is at least n turns old."},

    // Tiles.

    {.kind = Kind::terrain, .name = "Terrain", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::terrain, .test = is_named<TerrainId>, .most_rows = unlimited,
     .ranges = tile_to_routes, .default_range = tile, .dated_ranges = {{city}, since(v2_5)},
     .survives = never,
     .searches = RangeMembers::tiles, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::ground), .known_to = RequirementVisibility::ground_rule,
     .host_facts = facts("tile.terrain"),
     .noun = "terrain", .phrases = {"{}", "no {}"}, .help = "A tile in range has this terrain."},

    {.kind = Kind::terrain_class, .name = "TerrainClass", .dialects = since(v2_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::terrain_class, .test = is_of_terrain_class, .most_rows = 2,
     .ranges = tile_to_routes, .default_range = tile, .dated_ranges = {{city}, since(v2_5)},
     .survives = never,
     .searches = RangeMembers::tiles, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::ground), .known_to = RequirementVisibility::ground_rule,
     .host_facts = facts("tile.terrain"),
     .noun = "terrain", .phrases = {"{} terrain", "no {} terrain"},
     .help = "A tile in range has terrain of this class."},

    {.kind = Kind::terrain_flag, .name = "TerrainFlag", .dialects = since(v2_5),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::terrain_flag, .test = has_terrain_flag, .most_rows = unlimited,
     .ranges = tile_to_routes, .default_range = tile, .dated_ranges = {{city}, since(v2_5)},
     .survives = never,
     .searches = RangeMembers::tiles, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::ground), .known_to = RequirementVisibility::ground_rule,
     .host_facts = facts("tile.terrain"),
     .noun = "terrain", .phrases = {"terrain marked {}", "no terrain marked {}"},
     .help = "A tile in range has terrain with this flag."},

    {.kind = Kind::terrain_alter, .name = "TerrainAlter", .dialects = since(v2_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::terrain_alteration, .test = allows_alteration, .most_rows = 1,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::tiles, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::ground), .known_to = RequirementVisibility::ground_rule,
     .host_facts = facts("tile.terrain"),
     .noun = "terrain", .phrases = {"terrain that can take {}", "terrain that cannot take {}"},
     .help = "The tile's terrain admits this kind of work."},

    {.kind = Kind::extra, .name = "Extra", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::extra, .test = is_named<ExtraId>, .most_rows = unlimited,
     .ranges = tile_to_routes | Ranges{local}, .default_range = tile,
     .dated_ranges = {{city}, since(v2_5)}, .survives = never,
     .searches = RangeMembers::tiles, .reads = locally({ContextSlot::extra}),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::ground), .known_to = RequirementVisibility::ground_rule,
     .host_facts = unless_local("tile.extra"),
     .noun = "", .phrases = {"{}", "no {}"}, .help = "A tile in range has the extra."},

    {.kind = Kind::extra_flag, .name = "ExtraFlag", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::extra_flag, .test = has_extra_flag, .most_rows = unlimited,
     .ranges = tile_to_routes | Ranges{local}, .default_range = tile,
     .dated_ranges = {{city}, since(v2_5)}, .survives = never,
     .searches = RangeMembers::tiles, .reads = locally({ContextSlot::extra}),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::ground), .known_to = RequirementVisibility::ground_rule,
     .host_facts = unless_local("tile.extra"),
     .noun = "", .phrases = {"an extra marked {}", "no extra marked {}"},
     .help = "A tile in range has an extra with this flag."},

    {.kind = Kind::road_flag, .name = "RoadFlag", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::road_flag, .test = has_road_flag, .most_rows = unlimited,
     .ranges = tile_to_routes | Ranges{local}, .default_range = tile,
     .dated_ranges = {{city}, since(v2_5)}, .survives = never,
     .searches = RangeMembers::tiles, .reads = locally({ContextSlot::extra}),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::ground), .known_to = RequirementVisibility::ground_rule,
     .host_facts = unless_local("tile.extra"),
     .noun = "", .phrases = {"a road marked {}", "no road marked {}"},
     .help = "A tile in range has a road with this flag."},

    {.kind = Kind::base_flag, .name = "BaseFlag", .dialects = between(v2_6, v3_0) | dialects::fork,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::base_flag, .test = has_base_flag, .most_rows = unlimited,
     .ranges = tile_to_routes, .default_range = tile, .dated_ranges = {{city}, since(v2_5)},
     .survives = never,
     .searches = RangeMembers::tiles, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::ground), .known_to = RequirementVisibility::ground_rule,
     .host_facts = unless_local("tile.extra"),
     .noun = "", .phrases = {"a base marked {}", "no base marked {}"},
     .help = "A tile in range has a base with this flag."},

    {.kind = Kind::city_tile, .name = "CityTile", .dialects = since(v2_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::city_tile, .test = independent, .most_rows = 1,
     .ranges = tile_and_neighbours, .default_range = tile,
     .dated_ranges = {{cardinal, adjacent}, since(v2_4)}, .survives = never,
     .searches = RangeMembers::tiles, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::city_tile_rule, .host_facts = by_name,
     .noun = "", .phrases = {"{}", "{}"},
     .help = "A tile in range is a city's centre, is claimed, and so on."},

    {.kind = Kind::max_units_on_tile, .name = "MaxUnitsOnTile", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_most(from(0)), .most_rows = unlimited,
     .ranges = tile_and_neighbours, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::tiles, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::unit_count_rule,
     .host_facts = facts("unit.tile"),
     .noun = "number of units",
     .phrases = {"at most {} unit{s} on the tile", "more than {} unit{s} on the tile"},
     .help = "Some tile in range holds n units or fewer."},

    {.kind = Kind::max_top_units_on_tile, .name = "MaxTopUnitsOnTile",
     .dialects = mainline(v3_4_dev), .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_most(from(0)), .most_rows = unlimited,
     .ranges = tile_and_neighbours, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::tiles, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::unit_count_rule,
     .host_facts = facts("unit.tile unit.transport"),
     .noun = "",
     .phrases = {"at most {} unit{s} on the tile, besides cargo",
                 "more than {} unit{s} on the tile, besides cargo"},
     .help = "As MaxUnitsOnTile, without cargo."},

    {.kind = Kind::min_latitude, .name = "MinLatitude", .dialects = mainline(v3_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(latitudes), .most_rows = unlimited,
     .ranges = tile_and_neighbours | Ranges{world}, .default_range = tile, .dated_ranges = none,
     .survives = never,
     .searches = RangeMembers::nothing, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "", .phrases = {"a latitude of {} or more", "a latitude below {}"},
     .help = "The latitude, from -1000 to 1000, is at least n: of the tile, of a neighbour, or "
             "anywhere."},

    {.kind = Kind::max_latitude, .name = "MaxLatitude", .dialects = mainline(v3_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_most(latitudes), .most_rows = unlimited,
     .ranges = tile_and_neighbours | Ranges{world}, .default_range = tile, .dated_ranges = none,
     .survives = never,
     .searches = RangeMembers::nothing, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "", .phrases = {"a latitude of {} or less", "a latitude above {}"},
     .help = "As MinLatitude, for at most n."},

    {.kind = Kind::max_distance_sq, .name = "MaxDistanceSq", .dialects = mainline(v3_3),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_most(from(0)), .most_rows = unlimited,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing,
     .reads = always({ContextSlot::tile, ContextSlot::other_tile}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "", .phrases = {"a squared distance of at most {}", "a squared distance above {}"},
     .help = "The squared distance to the other tile is at most n."},

    {.kind = Kind::max_region_tiles, .name = "MaxRegionTiles", .dialects = mainline(v3_3),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_most(from(1)), .most_rows = unlimited,
     .ranges = {cardinal, adjacent, continent}, .default_range = continent, .dated_ranges = none,
     .survives = never,
     .searches = RangeMembers::nothing, .reads = always({ContextSlot::tile}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::nobody, .host_facts = facts("tile.terrain"),
     .noun = "",
     .phrases = {"at most {} tile{s} of the same land or sea",
                 "more than {} tile{s} of the same land or sea"},
     .help = "At most n tiles in range belong to the tile's own continent or ocean."},

    {.kind = Kind::tile_relation, .name = "TileRel", .dialects = mainline(v3_3),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::tile_relation, .test = independent, .most_rows = unlimited,
     .ranges = tile_and_neighbours, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing,
     .reads = always({ContextSlot::tile, ContextSlot::other_tile}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::nobody, .host_facts = facts("tile.terrain"),
     .noun = "", .phrases = {"{}", "{}"},
     .help = "A tile in range stands in this relation to the other tile."},

    // Units.

    {.kind = Kind::unit_type, .name = "UnitType", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::unit_type, .test = is_named<UnitTypeId>, .most_rows = 1,
     .ranges = unit_ranges, .default_range = local,
     .dated_ranges = {tile_and_neighbours, mainline(v3_3)}, .survives = never,
     .searches = RangeMembers::tiles, .reads = locally({ContextSlot::unit_type}),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::unit_type), .known_to = RequirementVisibility::unit_type_rule,
     .host_facts = unless_local("unit.tile"),
     .noun = "unit type", .phrases = {"are {}", "are not {}"},
     .help = "The unit type is this one. At the ranges of tiles: some unit there is of it."},

    {.kind = Kind::unit_flag, .name = "UnitFlag", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::unit_flag, .test = has_unit_flag, .most_rows = unlimited,
     .ranges = unit_ranges, .default_range = local,
     .dated_ranges = {tile_and_neighbours, mainline(v3_3)}, .survives = never,
     .searches = RangeMembers::tiles, .reads = locally({ContextSlot::unit_type}),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::unit_type), .known_to = RequirementVisibility::unit_type_rule,
     .host_facts = unless_local("unit.tile"),
     .noun = "unit type", .phrases = {"are marked {}", "are not marked {}"},
     .help = "The unit type has the flag."},

    {.kind = Kind::unit_class, .name = "UnitClass", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::unit_class, .test = is_of_unit_class, .most_rows = 1,
     .ranges = unit_ranges, .default_range = local,
     .dated_ranges = {tile_and_neighbours, mainline(v3_3)}, .survives = never,
     .searches = RangeMembers::tiles, .reads = locally({ContextSlot::unit_type}),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::unit_type), .known_to = RequirementVisibility::unit_type_rule,
     .host_facts = unless_local("unit.tile"),
     .noun = "unit type", .phrases = {"are {} units", "are not {} units"},
     .help = "The unit type is of this class."},

    {.kind = Kind::unit_class_flag, .name = "UnitClassFlag", .dialects = since(v2_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::unit_class_flag, .test = has_unit_class_flag,
     .most_rows = unlimited,
     .ranges = unit_ranges, .default_range = local,
     .dated_ranges = {tile_and_neighbours, mainline(v3_3)}, .survives = never,
     .searches = RangeMembers::tiles, .reads = locally({ContextSlot::unit_type}),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::unit_type), .known_to = RequirementVisibility::unit_type_rule,
     .host_facts = unless_local("unit.tile"),
     .noun = "unit type",
     .phrases = {"are of a class marked {}", "are not of a class marked {}"},
     .help = "The unit type's class has the flag."},

    {.kind = Kind::unit_state, .name = "UnitState", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::unit_state, .test = independent, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::unit}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::unit_state_rule, .host_facts = by_name,
     .noun = "", .phrases = {"{}", "{}"},
     .help = "The unit is in this state."},

    {.kind = Kind::min_veteran, .name = "MinVeteran", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::unit}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::those_who_see,
     .host_facts = facts("unit.veteran"),
     .noun = "veteran level",
     .phrases = {"have {} promotion{s} or more", "have fewer than {} promotion{s}"},
     .help = "The veteran level, from 0, is at least n."},

    {.kind = Kind::min_move_frags, .name = "MinMoveFrags", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::unit}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::owner, .host_facts = facts("unit.moves"),
     .noun = "number of fragments",
     .phrases = {"have {} move fragments left", "have fewer than {} move fragments left"},
     .help = "The unit has at least n move fragments left."},

    {.kind = Kind::min_hit_points, .name = "MinHitPoints", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::unit}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::those_who_see,
     .host_facts = facts("unit.hit_points"),
     .noun = "number of hit points",
     .phrases = {"have {} hit point{s} or more", "have fewer than {} hit point{s}"},
     .help = "The unit has at least n hit points."},

    {.kind = Kind::form_age, .name = "FormAge", .dialects = mainline(v3_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::unit}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::owner,
     .host_facts = facts("world.turn unit.turn_formed"),
     .noun = "",
     .phrases = {"have been unchanged for {} turn{s}", "have changed within {} turn{s}"},
     .help = "The unit has been of its type for at least n turns."},

    {.kind = Kind::activity, .name = "Activity", .dialects = since(v3_1),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::activity, .test = exclusive, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing,
     .reads = locally({ContextSlot::unit}).or_else(ContextSlot::activity),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::those_who_see,
     .host_facts = facts("unit.activity"),
     .noun = "", .phrases = {"are {}", "are not {}"},
     .help = "The unit is engaged in this activity."},

    // The question itself.

    {.kind = Kind::action, .name = "Action", .dialects = since(v3_0),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::action, .test = exclusive, .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::action}).no_if_empty(),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::action), .known_to = RequirementVisibility::everybody,
     .host_facts = no_facts,
     .noun = "action", .phrases = {"the action {}", "an action other than {}"},
     .help = "The action in question is this one."},

    {.kind = Kind::output_type, .name = "OutputType", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::output, .test = exclusive, .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::output}).no_if_empty(),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::output), .known_to = RequirementVisibility::everybody,
     .host_facts = no_facts,
     .noun = "output", .phrases = {"{} as the output", "an output other than {}"},
     .help = "The output in question is this one."},

    {.kind = Kind::specialist, .name = "Specialist", .dialects = all,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::specialist, .test = exclusive, .most_rows = 1,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::specialist}).no_if_empty(),
     .evaluates = NestedRules::nothing,
     .cache = per(CacheKey::specialist), .known_to = RequirementVisibility::everybody,
     .host_facts = no_facts,
     .noun = "specialist", .phrases = {"the specialist {}", "a specialist other than {}"},
     .help = "The specialist in question is this one."},

    {.kind = Kind::vision_layer, .name = "VisionLayer", .dialects = dialects::fork,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::vision_layer, .test = exclusive, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::vision_layer}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "", .phrases = {"sight of the layer {}", "sight of another layer than {}"},
     .help = "The vision layer in question is this one."},

    {.kind = Kind::intelligence, .name = "NationalIntelligence", .dialects = dialects::fork,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::intelligence, .test = exclusive, .most_rows = unlimited,
     .ranges = {player}, .default_range = player, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = always({ContextSlot::intelligence}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "", .phrases = {"news of {}", "news of other things than {}"},
     .help = "The kind of intelligence in question is this one."},

    // The calendar and the settings.

    {.kind = Kind::min_year, .name = "MinYear", .dialects = since(v2_2),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(any_int), .most_rows = 1,
     .ranges = {world}, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::date), .known_to = RequirementVisibility::everybody,
     .host_facts = facts("world.year"),
     .noun = "year", .phrases = {"the year {} or later", "a year before {}"},
     .help = "The year is n or later."},

    {.kind = Kind::min_calendar_fragment, .name = "MinCalFrag", .dialects = since(v3_0),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_least(from(0)), .most_rows = 1,
     .ranges = {world}, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::date), .known_to = RequirementVisibility::everybody,
     .host_facts = facts("world.fragment"),
     .noun = "", .phrases = {"part {} of the year or later", "a part of the year before {}"},
     .help = "The fragment of the year is n or later."},

    {.kind = Kind::topology, .name = "Topology", .dialects = since(v2_6),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::topology, .test = independent, .most_rows = unlimited,
     .ranges = {world}, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = whole_game, .known_to = RequirementVisibility::everybody, .host_facts = by_name,
     .noun = "", .phrases = {"a map that is {}", "a map that is not {}"},
     .help = "The map has this property."},

    {.kind = Kind::server_setting, .name = "ServerSetting", .dialects = since(v3_0),
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::setting, .test = independent, .most_rows = unlimited,
     .ranges = {world}, .default_range = world, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until_cleared, .known_to = RequirementVisibility::everybody, .host_facts = by_name,
     .noun = "", .phrases = {"the setting {} on", "the setting {} off"},
     .help = "The setting is on."},

    // Our own, for events.

    {.kind = Kind::event, .name = "Event", .dialects = ours, .written_as = RequirementNotation::row,
     .value = RequirementValueKind::event, .test = independent, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = always({}), .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "", .phrases = {"the event {}", "an event other than {}"},
     .help = "Makes the section an event effect, which acts each time that this event fires."},

    {.kind = Kind::disaster, .name = "Disaster", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::disaster, .test = exclusive, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::topic}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "", .phrases = {"the disaster {}", "a disaster other than {}"},
     .help = "The disaster of the event is this one."},

    {.kind = Kind::reason, .name = "Reason", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::reason, .test = exclusive, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({ContextSlot::reason}),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "reason", .phrases = {"the cause {}", "a cause other than {}"},
     .help = "The event came about in this way."},

    {.kind = Kind::variable, .name = "Variable", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::variable, .test = own_comparison, .most_rows = unlimited,
     .ranges = Ranges{local, city} | player_to_world, .default_range = player,
     .dated_ranges = {{local}, ours}, .survives = never,
     .searches = RangeMembers::players, .reads = locally({ContextSlot::topic}),
     .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::variable), .known_to = RequirementVisibility::variable_rule,
     .host_facts = no_facts,
     .noun = "value", .phrases = {"the variable {}", "not the variable {}"},
     .help = "The variable is not 0, or passes a comparison such as \"x >= 3\". Local: it is "
             "the one that has expired."},

    {.kind = Kind::formula, .name = "Formula", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::formula, .test = own_comparison, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({}), .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::nobody, .host_facts = by_name,
     .noun = "", .phrases = {"{}", "not {}"},
     .help = "Two formulas compare so, as in \"gold >= 2 * size\". Not for standing effects, "
             "enablers or definitions."},

    {.kind = Kind::effect, .name = "Effect", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::effect_type, .test = own_comparison, .most_rows = unlimited,
     .ranges = {local}, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = locally({}),
     .evaluates = NestedRules::named_effect,
     .cache = live, .known_to = RequirementVisibility::nobody, .host_facts = no_facts,
     .noun = "total", .phrases = {"the effect {}", "not the effect {}"},
     .help = "The total of an effect type is above 0, or passes a comparison. For event effects "
             "and discoveries only."},

    {.kind = Kind::city_nearby, .name = "CityNearby", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::number, .test = at_most(from(0)), .most_rows = unlimited,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nearby_tiles, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::city_nearby_rule,
     .host_facts = facts("city.tile"),
     .noun = "",
     .phrases = {"a city within a squared distance of {}",
                 "no city within a squared distance of {}"},
     .help = "A city stands within this squared distance of the tile."},

    // Our own, for discoveries.

    {.kind = Kind::discovery, .name = "Discovery", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::discovery, .test = exclusive_at_local, .most_rows = unlimited,
     .ranges = any_city | Ranges{local}, .default_range = city, .dated_ranges = none,
     .survives = never,
     .searches = RangeMembers::cities, .reads = locally({ContextSlot::topic}),
     .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::group), .known_to = RequirementVisibility::owner,
     .host_facts = no_facts,
     .noun = "", .phrases = {"the discovery {}", "no discovery of {}"},
     .help = "A city in range holds the discovery. Local: it is the discovery of the event."},

    {.kind = Kind::knowledge, .name = "Knowledge", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::knowledge, .test = own_comparison.of_quantity({.min = 0}),
     .most_rows = unlimited,
     .ranges = any_city, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::group), .known_to = RequirementVisibility::owner,
     .host_facts = by_name,
     .noun = "value", .phrases = {"the knowledge {}", "no knowledge {}"},
     .help = "A city in range has some of the knowledge, or passes a comparison such as "
             "\"shipbuilding >= 5\"."},

    {.kind = Kind::group_skill, .name = "GroupSkill", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::trait, .test = independent, .most_rows = unlimited,
     .ranges = any_city, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::group), .known_to = RequirementVisibility::owner,
     .host_facts = no_facts,
     .noun = "", .phrases = {"the skill {}", "no skill {}"},
     .help = "A city in range has the skill."},

    {.kind = Kind::group_activity, .name = "GroupActivity", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::trait, .test = independent, .most_rows = unlimited,
     .ranges = any_city, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::group), .known_to = RequirementVisibility::owner,
     .host_facts = no_facts,
     .noun = "", .phrases = {"the way of life {}", "no way of life {}"},
     .help = "A city in range has the activity."},

    {.kind = Kind::group_property, .name = "GroupProperty", .dialects = ours,
     .written_as = RequirementNotation::row,
     .value = RequirementValueKind::trait, .test = independent, .most_rows = unlimited,
     .ranges = any_city, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::group), .known_to = RequirementVisibility::owner,
     .host_facts = no_facts,
     .noun = "", .phrases = {"the property {}", "no property {}"},
     .help = "A city in range has the property."},

    {.kind = Kind::population, .name = "group_population", .dialects = ours,
     .written_as = RequirementNotation::function,
     .value = RequirementValueKind::number, .test = at_least(from(1)), .most_rows = unlimited,
     .ranges = {city}, .default_range = city, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::cities, .reads = by_range, .evaluates = NestedRules::nothing,
     .cache = until(WatchedFactKind::city_size), .known_to = RequirementVisibility::those_who_see,
     .host_facts = facts("city.size"),
     .noun = "population", .phrases = {"{} people or more", "fewer than {} people"},
     .help = "The city has at least n people. Written as a condition, not as a row."},

    {.kind = Kind::cell, .name = "cell", .dialects = ours,
     .written_as = RequirementNotation::function,
     .value = RequirementValueKind::cell_quantity, .test = own_comparison, .most_rows = unlimited,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing,
     .reads = always({ContextSlot::tile}).or_else(ContextSlot::city),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::those_who_see, .host_facts = by_name,
     .noun = "value", .phrases = {"{}", "not {}"},
     .help = "A quantity of the tile, such as its arability, passes a comparison. Written as a "
             "condition, not as a row."},

    {.kind = Kind::main_biome, .name = "cell_biome_most_present", .dialects = ours,
     .written_as = RequirementNotation::function,
     .value = RequirementValueKind::cell_quantity, .test = exclusive, .most_rows = unlimited,
     .ranges = {tile}, .default_range = tile, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing,
     .reads = always({ContextSlot::tile}).or_else(ContextSlot::city),
     .evaluates = NestedRules::nothing,
     .cache = live, .known_to = RequirementVisibility::those_who_see, .host_facts = by_name,
     .noun = "terrain", .phrases = {"mostly {}", "not mostly {}"},
     .help = "The biome has the largest share of the tile. Written as a condition, not as a row."},

    // What the loader cannot read.

    {.kind = Kind::undecided, .name = "Undecided", .dialects = ours,
     .written_as = RequirementNotation::nothing,
     .value = RequirementValueKind::nothing, .test = independent, .most_rows = unlimited,
     .ranges = every_range, .default_range = local, .dated_ranges = none, .survives = never,
     .searches = RangeMembers::nothing, .reads = always({}), .evaluates = NestedRules::nothing,
     .cache = until_cleared, .known_to = RequirementVisibility::everybody, .host_facts = no_facts,
     .noun = "",
     .phrases = {"something that civrules does not know", "something that civrules does not know"},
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
  return has_comparison == (row.value == RequirementValueKind::number);
}
static_assert(std::ranges::all_of(requirement_table, compares_a_number_if_it_names_one));

constexpr bool tests_the_ground_if_it_says_so(const RequirementInfo& row) {
  return row.test.is_of_ground() || row.known_to != RequirementVisibility::ground_rule;
}
static_assert(std::ranges::all_of(requirement_table, tests_the_ground_if_it_says_so));

constexpr auto aliases = std::to_array<RequirementAlias>({
    {Kind::unit_flag, "UnitTypeFlag", mainline(v3_3)},
    {Kind::topology, "Wrap", mainline(v3_2)},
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
