#pragma once

#include <cstddef>
#include <cstdint>

/// Bounds on untrusted input. Each is far above real use; docs/limits.md lists them.
namespace civrules::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

inline constexpr std::size_t file_bytes = 32 * mebibyte;
inline constexpr std::size_t load_bytes = 128 * mebibyte;
inline constexpr std::size_t save_bytes = 256 * mebibyte;
inline constexpr std::size_t checked_script_bytes = 2 * mebibyte;
inline constexpr int include_depth = 16;
inline constexpr int nesting_depth = 64;
inline constexpr int map_tiles = 2'048'000;
inline constexpr int chained_firings = 10'000;
/// The outcomes that follow by `then` from one event.
inline constexpr int chained_outcomes = 1'000'000;
inline constexpr std::size_t delayed_outcomes = 100'000;
/// For one player.
inline constexpr int open_choices = 100;
/// A player's unread messages, and the outcomes of one command that are logged. Within their own
/// limits, the outcomes of one turn could still fill the memory.
inline constexpr std::size_t waiting_messages = 100'000;
inline constexpr std::size_t logged_outcomes = 1'000'000;
inline constexpr std::size_t options_of_choice = 20;
/// How deeply targets may count() one another.
inline constexpr int target_depth = 4;
/// The things that one target may test in all, as it counts others for each of its own.
inline constexpr int nested_target_tests = 4'000'000;
inline constexpr int players = 512;
inline constexpr int city_size = 255;
inline constexpr std::size_t variables = 4096;
inline constexpr std::size_t dice = 65'536;

/// For the handlers of one signal, with all that they set off.
inline constexpr std::int64_t script_instructions = 100'000'000;
/// The same in processor time, for the few instructions whose time depends on their operands.
inline constexpr int script_seconds = 10;
inline constexpr std::size_t script_bytes = 128 * mebibyte;
inline constexpr int nested_signals = 32;
/// How often in a row the edits that waited for the end of a step may leave more edits waiting.
inline constexpr int script_edit_rounds = 100;
inline constexpr std::size_t script_handlers = 1000;

// A set of any of these is a BitSet, whose capacity is fixed.
inline constexpr std::size_t techs = 512;
inline constexpr std::size_t buildings = 512;
inline constexpr std::size_t extras = 256;
inline constexpr std::size_t unit_classes = 64;
inline constexpr std::size_t achievements = 128;
inline constexpr std::size_t flags = 128;

}  // namespace civrules::limits
