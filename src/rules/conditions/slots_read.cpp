#include "rules/conditions/slots_read.hpp"

#include "rules/conditions/requirement_info.hpp"

namespace civrules {
namespace {

using enum Range;

Slots slots_of_range(const Requirement& requirement) {
  const RequirementInfo& info = info_of(requirement.kind);
  if (requirement.range != local && info.reads.at_other_ranges) {
    return *info.reads.at_other_ranges;
  }
  switch (requirement.range) {
    case local: return info.reads.at_local;
    case tile:
    case cardinal:
    case adjacent: return {Slot::tile};
    case city:
    case trade_route: return {Slot::city};
    case continent: return {Slot::player, Slot::city};
    case player:
    case team:
    case alliance: return {Slot::player};
    case world: break;
  }
  const bool needs_player = info.searches == RangeMembers::living_players && !requirement.survives;
  return needs_player ? Slots{Slot::player} : Slots{};
}

template <class Term>
bool names(const Requirement& requirement, ValueKind kind, Term term) {
  return info_of(requirement.kind).value == kind && requirement.as<Term>() == term;
}

/// A few names read more than the other names of their type.
Slots slots_of_name(const Requirement& requirement) {
  if (names(requirement, ValueKind::city_status, CityStatus::loyal)) {
    return {Slot::player};
  }
  const bool is_about_city = names(requirement, ValueKind::city_tile, CityTile::center) ||
                             names(requirement, ValueKind::city_tile, CityTile::same_continent) ||
                             names(requirement, ValueKind::city_tile, CityTile::bordering_region);
  return is_about_city ? Slots{Slot::city} : Slots{};
}

}  // namespace

Slots slots_read(const Requirement& requirement) {
  return slots_of_range(requirement) | slots_of_name(requirement);
}

Slots slots_needed(const Requirement& requirement, Slots given) {
  // Without a city, Center asks for the centre of any city.
  if (names(requirement, ValueKind::city_tile, CityTile::center)) {
    return slots_of_range(requirement);
  }
  const Slots read = slots_read(requirement);
  const Slots alternative = read & info_of(requirement.kind).reads.alternative;
  return given.intersects(alternative) ? Slots{} : read - alternative;
}

bool reads_neighbours(const Requirement& requirement) {
  const RangeMembers members = info_of(requirement.kind).searches;
  return Ranges{cardinal, adjacent, trade_route}.contains(requirement.range) ||
         (requirement.range == city && members == RangeMembers::tiles) ||
         members == RangeMembers::nearby_tiles;
}

}  // namespace civrules
