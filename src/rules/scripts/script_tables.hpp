#pragma once

#include <array>
#include <span>

#include "rules/scripts/script_api.hpp"

/// The parts of the table of the Lua API, and the sets of versions that its rows name.
namespace civrules::script_tables {

inline constexpr Dialects always = dialects::since(Dialect::v3_0);
inline constexpr Dialects from_3_1 = dialects::mainline(Dialect::v3_1);
inline constexpr Dialects from_3_2 = dialects::mainline(Dialect::v3_2);
inline constexpr Dialects in_3_0{Dialect::v3_0};
inline constexpr Dialects in_3_1{Dialect::v3_1};
inline constexpr Dialects in_fork = dialects::fork;
inline constexpr Dialects in_3_0_and_fork = in_3_0 | in_fork;
inline constexpr Dialects from_3_1_and_fork = from_3_1 | in_fork;
using dialects::ours;

/// The globals, and every module but `edit`.
std::span<const ScriptEntry> function_entries();
std::span<const ScriptEntry> edit_entries();
std::span<const ScriptEntry> player_and_city_entries();
std::span<const ScriptEntry> unit_and_tile_entries();
/// The classes of what a ruleset defines, such as `Tech_Type`.
std::span<const ScriptEntry> definition_entries();

}  // namespace civrules::script_tables
