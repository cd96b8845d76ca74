#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "host/host_state.hpp"

// Every fact that a host can set, under its name. src/capi/civrules.h says what each means.

namespace civrules::host {

/// A fact that has been checked, with the host's ids and names turned into the engine's. A part
/// that is left out is -1.
struct ResolvedFact {
  int subject = -1;
  int other = -1;
  /// The position of the definition that the fact names.
  int named = -1;
  /// The name itself, for a fact whose name is free text.
  std::string_view text;
  std::int64_t value = 0;

  PlayerId player() const { return PlayerId(subject); }
  CityId city() const { return CityId(subject); }
  UnitId unit() const { return UnitId(subject); }
  TileId tile() const { return TileId(subject); }
  int number() const { return static_cast<int>(value); }
  bool on() const { return value != 0; }
};

/// One row of the table of facts.
struct HostFactInfo {
  /// The values that the fact can take.
  struct FactValues {
    std::int64_t min = 0;
    std::int64_t max = 1;
    /// Whether the subject has one name at a time, or if the fact takes no name, one second id.
    bool is_choice = false;
    /// Whether the value 0 means "none", and so needs no name, or no second id.
    bool zero_needs_no_name = false;
    bool zero_needs_no_other = false;
  };

  std::string_view name;
  EntityKind subject;
  /// What the second id stands for, if the fact links two things.
  EntityKind other;
  /// The kind of definition that the fact names, if it takes a name.
  std::optional<HostNameKind> names;
  FactValues values;
  /// Throws, before making any change, if the fact does not fit the world.
  void (*set)(HostState&, const ResolvedFact&);
  /// The fact's value. For a choice, the position or the id of what is chosen, or -1.
  std::int64_t (*get)(const HostState&, const ResolvedFact&) = nullptr;
  /// Replaces `get` if the name is free text, such as what messages call a city.
  std::string (*get_label)(const HostState&, const ResolvedFact&) = nullptr;
  /// Set if the fact has no default.
  std::optional<RequiredFact> required;
};

std::span<const HostFactInfo> fact_table();

/// A fact as a host passes it in, not yet checked. The subject of a fact about the world is
/// ignored.
struct HostFact {
  std::string_view fact;
  HostId subject = 0;
  std::optional<HostId> other;
  std::string_view name;
  std::int64_t value = 1;
};

/// The engine's index for one of the host's ids, or -1 for the kind `none`. Throws if it is
/// unknown.
int find_entity(const HostState& state, EntityKind entity_kind, HostId id);
/// Throws if a part is missing, unknown, needless or out of range.
ResolvedFact resolve(const HostState& state, const HostFactInfo& fact, const HostFact& host_fact);

/// Bounds that keep the engine's sums from overflowing.
inline constexpr std::int64_t largest_number = 1'000'000'000;
inline constexpr std::int64_t largest_total = max_variable;

/// Throws unless `value` is from `min` to `max`.
void check_range(std::string_view what, std::int64_t value, std::int64_t min, std::int64_t max);

}  // namespace civrules::host
