#include "rules/events/targets.hpp"

namespace civrules {
namespace {

using enum ContextSlot;

ContextSlots slots_of(TargetKind kind) {
  switch (kind) {
    case TargetKind::city: return {player, city, tile};
    case TargetKind::unit: return {player, unit, unit_type, tile};
    case TargetKind::tile: return {tile};
    case TargetKind::player: break;
  }
  return {player};
}

}  // namespace

ContextSlots candidate_slots(const EventTarget& target, ContextSlots event) {
  ContextSlots slots = picked_slots(target, event) - ContextSlots{city, unit, unit_type, tile};
  slots |= slots_of(target.kind) | ContextSlots{player};
  // A unit or a tile brings the city that stands there.
  slots.set(city, target.kind != TargetKind::player);
  return slots;
}

ContextSlots picked_slots(const EventTarget& target, ContextSlots event) {
  ContextSlots slots = event | slots_of(target.kind);
  if (event.contains(tile) && target.kind != TargetKind::player) {
    slots.insert(other_tile);
  }
  if (target.owners != TargetOwners::own && event.contains(player)) {
    slots.insert(other_player);
  }
  return slots;
}

ContextSlots slots_needed(const EventTarget& target) {
  ContextSlots needs;
  needs.set(player, target.owners == TargetOwners::own);
  needs.set(other_player, target.owners == TargetOwners::other);
  needs.set(tile, target.within.has_value());
  return needs;
}

}  // namespace civrules
