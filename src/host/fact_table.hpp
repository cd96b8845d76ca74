#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "host/state.hpp"

// Every fact that a host can set, under its name. src/capi/civrules.h says what each means.

namespace civrules::host {

/// What a fact is about, or what it ties that to. `cell` is one of those around a city.
enum class Party : std::uint8_t { none, player, city, unit, tile, cell };

/// A fact's parts, checked and resolved. A part that is left out is -1.
struct Entry {
  int subject = -1;
  int other = -1;
  int named = -1;
  std::string_view text;
  std::int64_t value = 0;

  PlayerId player() const { return PlayerId(subject); }
  CityId city() const { return CityId(subject); }
  UnitId unit() const { return UnitId(subject); }
  TileId tile() const { return TileId(subject); }
  int number() const { return static_cast<int>(value); }
  bool on() const { return value != 0; }
};

struct FactInfo {
  struct Values {
    std::int64_t min = 0;
    std::int64_t max = 1;
    /// Whether 0 means "none", and so needs no name; or needs no other party.
    bool zero_needs_no_name = false;
    bool zero_needs_no_other = false;
  };

  std::string_view name;
  Party subject;
  Party other;
  /// What its name names, if it takes one.
  std::optional<Kind> names;
  Values values;
  /// Throws before any change if the entry does not fit the world.
  void (*set)(State&, const Entry&);
  /// Only of the facts that the engine changes itself.
  std::int64_t (*get)(const State&, const Entry&) = nullptr;
  /// Whether its name is any text.
  bool is_label = false;
};

std::span<const FactInfo> fact_table();

/// A fact as a host states it. The subject of a fact about the world is ignored.
struct Statement {
  std::string_view fact;
  HostId subject = 0;
  std::optional<HostId> other;
  std::string_view name;
  std::int64_t value = 1;
};

/// Throws if a part is missing, unknown, needless or out of range.
Entry resolve(const State& state, const FactInfo& fact, const Statement& statement);

/// Bounds that keep the engine's sums from overflowing.
inline constexpr std::int64_t largest_number = 1'000'000'000;
inline constexpr std::int64_t largest_total = max_variable;

/// Throws unless `value` is from `min` to `max`.
void check_range(std::string_view what, std::int64_t value, std::int64_t min, std::int64_t max);

}  // namespace civrules::host
