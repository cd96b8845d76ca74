#include "rules/conditions/slots_read.hpp"

#include "rules/conditions/requirement_info.hpp"

namespace civrules {
namespace {

using enum Range;

ContextSlots slots_of_range(const Requirement& requirement) {
  const RequirementInfo& info = info_of(requirement.kind);
  if (requirement.range != local && info.reads.at_other_ranges) {
    return *info.reads.at_other_ranges;
  }
  switch (requirement.range) {
    case local: return info.reads.at_local;
    case tile:
    case cardinal:
    case adjacent: return {ContextSlot::tile};
    case city:
    case trade_route: return {ContextSlot::city};
    case continent: return {ContextSlot::player, ContextSlot::city};
    case player:
    case team:
    case alliance: return {ContextSlot::player};
    case world: break;
  }
  const bool needs_player = info.searches == RangeMembers::living_players && !requirement.survives;
  return needs_player ? ContextSlots{ContextSlot::player} : ContextSlots{};
}

template <class Term>
bool names(const Requirement& requirement, RequirementValueKind kind, Term term) {
  return info_of(requirement.kind).value == kind && requirement.as<Term>() == term;
}

/// A few names read more than the other names of their type.
ContextSlots slots_of_name(const Requirement& requirement) {
  if (names(requirement, RequirementValueKind::city_status, CityStatus::loyal)) {
    return {ContextSlot::player};
  }
  const bool is_about_city =
      names(requirement, RequirementValueKind::city_tile, CityTileProperty::center) ||
      names(requirement, RequirementValueKind::city_tile, CityTileProperty::same_continent) ||
      names(requirement, RequirementValueKind::city_tile, CityTileProperty::bordering_region);
  return is_about_city ? ContextSlots{ContextSlot::city} : ContextSlots{};
}

}  // namespace

ContextSlots slots_read(const Requirement& requirement) {
  return slots_of_range(requirement) | slots_of_name(requirement);
}

ContextSlots slots_needed(const Requirement& requirement, ContextSlots given) {
  // Without a city, Center asks for the centre of any city.
  if (names(requirement, RequirementValueKind::city_tile, CityTileProperty::center)) {
    return slots_of_range(requirement);
  }
  const ContextSlots read = slots_read(requirement);
  const ContextSlots alternative = read & info_of(requirement.kind).reads.alternative;
  return given.intersects(alternative) ? ContextSlots{} : read - alternative;
}

bool reads_neighbours(const Requirement& requirement) {
  const RangeMembers members = info_of(requirement.kind).searches;
  return Ranges{cardinal, adjacent, trade_route}.contains(requirement.range) ||
         (requirement.range == city && members == RangeMembers::tiles) ||
         members == RangeMembers::nearby_tiles;
}

}  // namespace civrules
