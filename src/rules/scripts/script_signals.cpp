#include <algorithm>

#include "rules/scripts/script_tables.hpp"

namespace civrules {
namespace {

using enum ScriptSignal;
using namespace script_tables;

// clang-format off
constexpr auto signal_rows = std::to_array<ScriptSignalInfo>({
    {turn_begin, "turn_begin", "number turn, number year", always, "A turn begins."},
    {turn_started, "turn_started", "number turn, number year", always,
     "Old form of turn_begin, with the turn less 1."},
    {player_phase_begin, "player_phase_begin", "Player player, boolean new", from_3_1,
     "A player's phase begins."},
    {player_alive_phase_end, "player_alive_phase_end", "Player player", from_3_1,
     "A living player's phase ends, before its cities take their turn."},
    {player_phase_end, "player_phase_end", "Player player", from_3_1,
     "A player's phase has ended, after all cities have taken their turn."},
    {unit_moved, "unit_moved", "Unit unit, Tile from, Tile to", always,
     "A unit has moved, and has not yet entered any hut."},
    {city_built, "city_built", "City city", always, "A city has been founded."},
    {city_size_change, "city_size_change", "City city, number change, string reason", always,
     "A city has grown or shrunk."},
    {city_growth, "city_growth", "City city, number size", always,
     "Old form of city_size_change, for each citizen gained."},
    {unit_built, "unit_built", "Unit unit, City city", always, "A city has built a unit."},
    {building_built, "building_built", "Building_Type building, City city", always,
     "A city has built a building."},
    {unit_cant_be_built, "unit_cant_be_built", "Unit_Type type, City city, string reason", always,
     "A city cannot build a unit that it was told to."},
    {building_cant_be_built, "building_cant_be_built",
     "Building_Type building, City city, string reason", always,
     "A city cannot build a building that it was told to."},
    {building_lost, "building_lost", "City city, Building_Type building, string reason, Unit? unit",
     always, "A city has lost a building."},
    {tech_researched, "tech_researched", "Tech_Type tech, Player player, string? source", always,
     "A player has gained a tech."},
    {city_destroyed, "city_destroyed", "City city, Player owner, Player? destroyer", always,
     "A city is about to be removed."},
    {city_loot, "city_loot", "City city, Unit conqueror", in_fork,
     "A city is being conquered, and has not yet changed hands."},
    {city_transferred, "city_transferred", "City city, Player loser, Player winner, string reason",
     always, "A city has changed hands."},
    {city_lost, "city_lost", "City city, Player loser, Player winner", always,
     "Old form of city_transferred, for conquest only."},
    {hut_enter, "hut_enter", "Unit unit, string extra", always, "A unit has entered a hut."},
    {hut_frighten, "hut_frighten", "Unit unit, string extra", always,
     "A unit has frightened a hut away."},
    {unit_lost, "unit_lost", "Unit unit, Player owner, string reason", always,
     "A unit is about to be removed."},
    {disaster_occurred, "disaster_occurred", "Disaster disaster, City? city, boolean had_effect",
     always, "A disaster has struck."},
    {nuke_exploded, "nuke_exploded", "Tile tile, Player player", always,
     "A nuclear weapon has exploded."},
    {disaster, "disaster", "Disaster disaster, City? city", always,
     "Old form of disaster_occurred."},
    {achievement_gained, "achievement_gained",
     "Achievement achievement, Player player, boolean first", always,
     "A player has gained an achievement."},
    {map_generated, "map_generated", "", always,
     "The map has been generated, and has no units yet."},
    {pulse, "pulse", "", always, "Time passes while the game waits."},
    {action_started_unit_unit, "action_started_unit_unit", "Action action, Unit actor, Unit target",
     always, "An action on a unit begins."},
    {action_finished_unit_unit, "action_finished_unit_unit",
     "Action action, boolean success, Unit? actor, Unit? target", from_3_1,
     "An action on a unit has ended."},
    {action_started_unit_units, "action_started_unit_units", "Action action, Unit actor, Tile tile",
     always, "An action on a stack of units begins."},
    {action_finished_unit_units, "action_finished_unit_units",
     "Action action, boolean success, Unit? actor, Tile tile", from_3_1,
     "An action on a stack of units has ended."},
    {action_started_unit_city, "action_started_unit_city", "Action action, Unit actor, City city",
     always, "An action on a city begins."},
    {action_finished_unit_city, "action_finished_unit_city",
     "Action action, boolean success, Unit? actor, City? city", from_3_1,
     "An action on a city has ended."},
    {action_started_unit_tile, "action_started_unit_tile", "Action action, Unit actor, Tile tile",
     always, "An action on a tile begins."},
    {action_finished_unit_tile, "action_finished_unit_tile",
     "Action action, boolean success, Unit? actor, Tile tile", from_3_1,
     "An action on a tile has ended."},
    {action_started_unit_extras, "action_started_unit_extras",
     "Action action, Unit actor, Tile tile", from_3_1, "An action on a tile's extras begins."},
    {action_finished_unit_extras, "action_finished_unit_extras",
     "Action action, boolean success, Unit? actor, Tile tile", from_3_1,
     "An action on a tile's extras has ended."},
    {action_started_unit_self, "action_started_unit_self", "Action action, Unit actor", always,
     "An action with no target begins."},
    {action_finished_unit_self, "action_finished_unit_self",
     "Action action, boolean success, Unit? actor", from_3_1,
     "An action with no target has ended."},
});

/// Each version has added to the end.
constexpr auto message_kinds = std::to_array<std::string_view>({
    "CITY_CANTBUILD", "CITY_LOST", "CITY_LOVE", "CITY_DISORDER", "CITY_FAMINE",
    "CITY_FAMINE_FEARED", "CITY_GROWTH", "CITY_MAY_SOON_GROW", "CITY_AQUEDUCT", "CITY_AQ_BUILDING",
    "CITY_NORMAL", "CITY_NUKED", "CITY_CMA_RELEASE", "CITY_GRAN_THROTTLE", "CITY_TRANSFER",
    "CITY_BUILD", "CITY_PRODUCTION_CHANGED", "WORKLIST", "UPRISING", "CIVIL_WAR", "ANARCHY",
    "FIRST_CONTACT", "NEW_GOVERNMENT", "LOW_ON_FUNDS", "POLLUTION", "REVOLT_DONE", "REVOLT_START",
    "SPACESHIP", "MY_DIPLOMAT_BRIBE", "DIPLOMATIC_INCIDENT", "MY_DIPLOMAT_ESCAPE",
    "MY_DIPLOMAT_EMBASSY", "MY_DIPLOMAT_FAILED", "MY_DIPLOMAT_INCITE", "MY_DIPLOMAT_POISON",
    "MY_DIPLOMAT_SABOTAGE", "MY_DIPLOMAT_THEFT", "ENEMY_DIPLOMAT_BRIBE", "ENEMY_DIPLOMAT_EMBASSY",
    "ENEMY_DIPLOMAT_FAILED", "ENEMY_DIPLOMAT_INCITE", "ENEMY_DIPLOMAT_POISON",
    "ENEMY_DIPLOMAT_SABOTAGE", "ENEMY_DIPLOMAT_THEFT", "CARAVAN_ACTION", "SCRIPT",
    "BROADCAST_REPORT", "GAME_END", "GAME_START", "NATION_SELECTED", "DESTROYED", "REPORT",
    "TURN_BELL", "NEXT_YEAR", "GLOBAL_ECO", "NUKE", "HUT_BARB", "HUT_CITY", "HUT_GOLD",
    "HUT_BARB_KILLED", "HUT_MERC", "HUT_SETTLER", "HUT_TECH", "HUT_BARB_CITY_NEAR", "IMP_BUY",
    "IMP_BUILD", "IMP_AUCTIONED", "IMP_AUTO", "IMP_SOLD", "TECH_GAIN", "TECH_LEARNED",
    "TREATY_ALLIANCE", "TREATY_BROKEN", "TREATY_CEASEFIRE", "TREATY_PEACE", "TREATY_SHARED_VISION",
    "UNIT_LOST_ATT", "UNIT_WIN_ATT", "UNIT_BUY", "UNIT_BUILT", "UNIT_LOST_DEF", "UNIT_WIN_DEF",
    "UNIT_BECAME_VET", "UNIT_UPGRADED", "UNIT_RELOCATED", "UNIT_ORDERS", "WONDER_BUILD",
    "WONDER_OBSOLETE", "WONDER_STARTED", "WONDER_STOPPED", "WONDER_WILL_BE_BUILT", "DIPLOMACY",
    "TREATY_EMBASSY", "BAD_COMMAND", "SETTING", "CHAT_MSG", "MESSAGE_WALL", "CHAT_ERROR",
    "CONNECTION", "AI_DEBUG", "LOG_ERROR", "LOG_FATAL", "TECH_GOAL", "UNIT_LOST_MISC",
    "CITY_PLAGUE", "VOTE_NEW", "VOTE_RESOLVED", "VOTE_ABORTED", "CITY_RADIUS_SQ",
    "UNIT_BUILT_POP_COST", "DISASTER", "ACHIEVEMENT", "TECH_LOST", "TECH_EMBASSY",
    "MY_SPY_STEAL_GOLD", "ENEMY_SPY_STEAL_GOLD", "SPONTANEOUS_EXTRA", "UNIT_ILLEGAL_ACTION",
    "MY_SPY_STEAL_MAP", "ENEMY_SPY_STEAL_MAP", "MY_SPY_NUKE", "ENEMY_SPY_NUKE", "UNIT_WAS_EXPELLED",
    "UNIT_DID_EXPEL", "UNIT_ACTION_FAILED", "UNIT_ESCAPED", "DEPRECATION_WARNING", "BEGINNER_HELP",
    "MY_UNIT_DID_HEAL", "MY_UNIT_WAS_HEALED", "MULTIPLIER", "UNIT_ACTION_ACTOR_SUCCESS",
    "UNIT_ACTION_ACTOR_FAILURE", "UNIT_ACTION_TARGET_OTHER", "UNIT_ACTION_TARGET_HOSTILE",
    "INFRAPOINTS", "HUT_MAP", "TREATY_SHARED_TILES", "CITY_CONQUERED"});
// clang-format on

static_assert(signal_rows.size() == script_signal_count);
static_assert(in_enum_order(signal_rows, &ScriptSignalInfo::signal));

}  // namespace

std::span<const ScriptSignalInfo> script_signals() {
  return signal_rows;
}

const ScriptSignalInfo* find_script_signal(std::string_view name, Dialect dialect) {
  const auto* found = std::ranges::find(signal_rows, name, &ScriptSignalInfo::name);
  return found != signal_rows.end() && found->dialects.contains(dialect) ? found : nullptr;
}

std::span<const std::string_view> script_message_kinds(Dialect dialect) {
  constexpr std::size_t count_in_3_0 = 131;
  constexpr std::size_t count_in_3_1 = 137;
  if (from_3_2.contains(dialect)) {
    return message_kinds;
  }
  return std::span(message_kinds).first(dialect == Dialect::v3_0 ? count_in_3_0 : count_in_3_1);
}

}  // namespace civrules
