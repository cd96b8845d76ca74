#include "rules/slots_read.hpp"

namespace civrules {
namespace {

using Kind = RequirementKind;
using enum Range;

/// Freeciv leaves these undecided without a player, even at range World.
bool needs_player_at_world(const Requirement& requirement) {
  switch (requirement.kind) {
    case Kind::tech: return !requirement.survives;
    case Kind::nation_group:
    case Kind::min_culture:
    case Kind::diplomacy: return true;
    default: return false;
  }
}

Slots slots_of_range(const Requirement& requirement) {
  switch (requirement.range) {
    case local: return info_of(requirement.kind).local_slots;
    case tile:
    case cardinal:
    case adjacent: return {Slot::tile};
    case city:
    case trade_route: return {Slot::city};
    case continent: return {Slot::player, Slot::city};
    case player:
    case team:
    case alliance: return {Slot::player};
    case world: return needs_player_at_world(requirement) ? Slots{Slot::player} : Slots{};
  }
  return {};
}

}  // namespace

Slots slots_read(const Requirement& requirement) {
  const Slots usual = slots_of_range(requirement);
  switch (requirement.kind) {
    case Kind::none:
    case Kind::event:
    case Kind::undecided: return {};
    case Kind::intelligence: return {Slot::intelligence};
    case Kind::max_region_tiles: return {Slot::tile};
    case Kind::cell:
    case Kind::main_biome: return {Slot::tile, Slot::city};
    case Kind::max_distance_sq:
    case Kind::tile_relation: return {Slot::tile, Slot::other_tile};
    case Kind::diplomacy_tile:
    case Kind::diplomacy_unit: return requirement.range == local ? usual : Slots{Slot::tile};
    case Kind::city_status:
      return requirement.as<CityStatus>() == CityStatus::loyal ? usual | Slots{Slot::player}
                                                               : usual;
    case Kind::city_tile: {
      const auto test = requirement.as<CityTile>();
      const bool of_the_city = test == CityTile::center || test == CityTile::same_continent ||
                               test == CityTile::bordering_region;
      return of_the_city ? usual | Slots{Slot::city} : usual;
    }
    case Kind::tech:
    case Kind::tech_flag:
    case Kind::government:
    case Kind::achievement: return requirement.range == local ? usual | Slots{Slot::topic} : usual;
    default: return usual;
  }
}

}  // namespace civrules
