#include "load/dialects/later_keys.hpp"

#include <algorithm>
#include <array>

namespace civrules::load {
namespace {

struct LaterKey {
  std::string_view name;
  Dialects dialects;
};

constexpr Dialects keys_of_3_1 = dialects::since(Dialect::v3_1);
constexpr Dialects keys_of_3_2 = dialects::mainline(Dialect::v3_2);

constexpr auto later_keys = std::to_array<LaterKey>({
    {"civil_war_bonus_celebrating", keys_of_3_1},
    {"civil_war_bonus_unhappy", keys_of_3_1},
    {"history_interest_pml", keys_of_3_1},
    {"infracost", keys_of_3_1},
    {"min_trade_route_val", keys_of_3_1},
    {"minimum_turns", keys_of_3_1},
    {"output_granularity", keys_of_3_1},
    {"placing_time", keys_of_3_1},
    {"homeless_gold_upkeep", keys_of_3_2},
    {"min_tech_cost", keys_of_3_2},
    {"no_aggr_near_city", keys_of_3_2},
    {"resource_freq", keys_of_3_2},
    {"reveal_trade_partner", keys_of_3_2},
    {"ubuilder_nationality", keys_of_3_2},
    {"either_reqs", dialects::since(Dialect::v3_3)},
    {"initial_diplomatic_state", dialects::fork},
});

}  // namespace

Dialects dialects_of_key(std::string_view key) {
  const auto* found = std::ranges::find(later_keys, key, &LaterKey::name);
  return found == later_keys.end() ? dialects::all : found->dialects;
}

}  // namespace civrules::load
