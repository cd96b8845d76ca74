#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "host/host_context.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/unit/combat.hpp"

// The formulas of the mechanics layer, by a host's ids and names. Each throws at an unknown id or
// name, and unless the facts that it reads are stated and fit together.
// src/capi/civrules.h says what each gives.

namespace civrules::host {

/// A city's figures, with those that its growth depends on.
struct CityReport : CityFigures {
  int granary_size = 0;
  bool may_grow = false;
  int radius_sq = 0;
  int plague_risk = 0;
};

/// The context has the tile, and perhaps the city or the player that it yields to.
OutputAmounts tile_output(const HostState& state, const HostContext& host_context);
CityReport city_report(const HostState& state, HostId city);
/// Of the context's unit; or else of its building in its city; or else of its player.
OutputAmounts upkeep(const HostState& state, const HostContext& host_context);

CombatOdds combat_odds(const HostState& state, HostId attacker, HostId defender);
std::optional<HostId> best_defender(const HostState& state, HostId attacker, HostId tile);
int move_rate(const HostState& state, HostId unit);
int step_cost(const HostState& state, HostId unit, HostId from, HostId to);

/// `kind` is `building` or `unit_type`.
int build_cost(const HostState& state, HostId city, HostNameKind kind, std::string_view name);
int buy_price(const HostState& state, HostId city);
/// An empty name stands for the next future tech.
int tech_cost(const HostState& state, HostId player, std::string_view tech);

/// Each tile within the squared radius once, nearest first.
std::vector<HostId> tiles_within(const HostState& state, HostId tile, std::int64_t radius_sq);

}  // namespace civrules::host
