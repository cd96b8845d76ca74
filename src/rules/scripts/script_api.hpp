#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rules/dialect.hpp"
#include "rules/enum_names.hpp"

/// Everything that a ruleset's Lua can call or hear. The binding, `check` and the reference all
/// read these tables.
namespace civrules {

/// The types of Lua's own that the API uses, and then its classes of object.
enum class ScriptType : std::uint8_t {
  any,
  boolean,
  number,
  string,
  table,
  achievement,
  action,
  building_type,
  city,
  counter,
  direction,
  disaster,
  game_info,
  government,
  nation_type,
  nonexistent,
  player,
  team,
  tech_type,
  terrain,
  tile,
  unit,
  unit_class,
  unit_type
};
template <>
inline constexpr auto names_of<ScriptType> = name_list(
    "any", "boolean", "number", "string", "table", "Achievement", "Action", "Building_Type", "City",
    "Counter", "Direction", "Disaster", "Game_Info", "Government", "Nation_Type", "Nonexistent",
    "Player", "Team", "Tech_Type", "Terrain", "Tile", "Unit", "Unit_Class", "Unit_Type");

constexpr bool is_class(ScriptType type) {
  return type >= ScriptType::achievement;
}

enum class ScriptEntryKind : std::uint8_t {
  /// A function or method that checks the count and the types of its arguments.
  checked,
  /// A function or method that Freeciv writes in Lua: it drops spare arguments, and takes nil for
  /// missing ones.
  lenient,
  /// As `lenient`, for use in a `for`. Its result is the type of what it yields.
  iterator,
  /// A value that is read, and not called: a field of an object or a module, or a table.
  field
};

/// A name with different meanings in different versions has a row for each.
struct ScriptEntry {
  /// As "random", "find.city", "City.size" or "City:has_building".
  std::string_view name;
  ScriptEntryKind kind;
  /// As "Player? owner, number id", without a method's own object. `?` marks what may be nil, `=`
  /// after the type what may be left out as well, and a last "..." any further values. Other forms
  /// of the call follow after " | ". A boolean may always be nil.
  std::string_view parameters;
  /// A type, with `?` if it may be nil; or empty.
  std::string_view result;
  Dialects dialects;
  std::string_view help;
  /// For a `lenient` entry that only passes its object and parameters on, the function that it
  /// looks up at each call. It drops that function's result if it has none of its own.
  std::string_view forwards_to = {};
};

struct ScriptParameter {
  ScriptType type{};
  std::string_view name;
  bool may_be_nil = false;
  bool is_optional = false;
};

struct ScriptCallForm {
  /// A method's own object comes first.
  std::vector<ScriptParameter> parameters;
  bool takes_more = false;
};

std::span<const ScriptEntry> script_entries();
/// Nothing if that version has no entry of the name.
const ScriptEntry* find_script_entry(std::string_view name, Dialect dialect);
/// The class whose field or method the entry is.
std::optional<ScriptType> class_of(const ScriptEntry& entry);
/// Nothing if the entry gives no value.
std::optional<ScriptType> result_of(const ScriptEntry& entry);
/// At least one, unless the entry is a field.
std::vector<ScriptCallForm> call_forms(const ScriptEntry& entry);

/// In the order in which Freeciv numbers them.
enum class ScriptSignal : std::uint8_t {
  turn_begin,
  turn_started,
  player_phase_begin,
  player_alive_phase_end,
  player_phase_end,
  unit_moved,
  city_built,
  city_size_change,
  city_growth,
  unit_built,
  building_built,
  unit_cant_be_built,
  building_cant_be_built,
  building_lost,
  tech_researched,
  city_destroyed,
  city_loot,
  city_transferred,
  city_lost,
  hut_enter,
  hut_frighten,
  unit_lost,
  disaster_occurred,
  nuke_exploded,
  disaster,
  achievement_gained,
  map_generated,
  pulse,
  action_started_unit_unit,
  action_finished_unit_unit,
  action_started_unit_units,
  action_finished_unit_units,
  action_started_unit_city,
  action_finished_unit_city,
  action_started_unit_tile,
  action_finished_unit_tile,
  action_started_unit_extras,
  action_finished_unit_extras,
  action_started_unit_self,
  action_finished_unit_self
};
inline constexpr std::size_t script_signal_count =
    index_of(ScriptSignal::action_finished_unit_self) + 1;

struct ScriptSignalInfo {
  ScriptSignal signal;
  std::string_view name;
  /// What a handler is given, written as the parameters of a `ScriptEntry`.
  std::string_view parameters;
  Dialects dialects;
  std::string_view help;
};

/// One row for each signal, in their order.
std::span<const ScriptSignalInfo> script_signals();
const ScriptSignalInfo* find_script_signal(std::string_view name, Dialect dialect);
std::vector<ScriptParameter> parameters_of(const ScriptSignalInfo& signal);

/// The members of the table `E` in that version, in the order of their numbers, which start at 0.
std::span<const std::string_view> script_message_kinds(Dialect dialect);

}  // namespace civrules
