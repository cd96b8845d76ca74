#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "engine/discoveries/discovery_turn.hpp"
#include "engine/events/event_queue.hpp"
#include "engine/world.hpp"
#include "host/host_id_map.hpp"
#include "host/host_rules.hpp"

namespace civrules::host {

/// All the data of one `HostWorld`.
struct HostState {
  HostState(std::shared_ptr<const HostRules> rules, std::uint64_t seed)
      : host_rules(std::move(rules)),
        world(host_rules->shared_rules()),
        events(host_rules->rules(), seed),
        clock{.seed = seed} {}

  bool has_map() const { return world.grid().size() > 0; }
  /// Whether the setting is the size or the topology of a map that has been made.
  bool is_fixed_by_map(Setting setting) const {
    return has_map() &&
           (setting == Setting::xsize || setting == Setting::ysize || setting == Setting::topology);
  }
  TileId find_tile(HostId number) const {
    const auto count = static_cast<HostId>(world.grid().size());
    if (number >= count) {
      throw HostError(
          HostErrorKind::unknown_id, "there is no tile {}: {}", number,
          count == 0 ? "the world has no map" : fmt::format("the last is {}", count - 1));
    }
    return TileId(number);
  }

  /// Call one of these after a change that may alter how a context resolves, so that each
  /// `PreparedContext` is resolved again.
  void revise_units() { ++unit_revision; }
  void revise_all() {
    ++revision;
    ++unit_revision;
  }

  /// Counts such changes, other than those to units.
  std::uint64_t revision = 0;
  /// Counts the changes to units as well, which are far more frequent.
  std::uint64_t unit_revision = 0;

  std::shared_ptr<const HostRules> host_rules;
  World world;
  EventQueue events;
  DiscoveryClock clock;

  HostIdMap<PlayerId> players{"player"};
  HostIdMap<CityId> cities{"city"};
  HostIdMap<UnitId> units{"unit"};
  /// The facts world.year_name and world.fixed_roll.
  std::string year_label;
  std::optional<int> fixed_roll;
};

}  // namespace civrules::host
