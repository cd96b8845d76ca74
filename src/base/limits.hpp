#pragma once

#include <cstddef>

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
inline constexpr int players = 512;
inline constexpr int city_size = 255;
inline constexpr std::size_t variables = 4096;
inline constexpr std::size_t dice = 65'536;

// A set of any of these is a BitSet, whose capacity is fixed.
inline constexpr std::size_t techs = 512;
inline constexpr std::size_t buildings = 512;
inline constexpr std::size_t extras = 256;
inline constexpr std::size_t unit_classes = 64;
inline constexpr std::size_t achievements = 128;
inline constexpr std::size_t flags = 128;

}  // namespace civrules::limits
