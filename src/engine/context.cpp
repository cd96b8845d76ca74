#include "engine/context.hpp"

namespace civrules {

Slots Context::slots() const {
  Slots filled;
  const auto note = [&](Slot slot, const auto& part) { filled.set(slot, static_cast<bool>(part)); };
  note(Slot::player, player);
  note(Slot::other_player, other_player);
  note(Slot::city, city);
  note(Slot::building, building);
  note(Slot::tile, tile);
  note(Slot::unit, unit);
  note(Slot::unit_type, unit_type || unit);
  note(Slot::output, output);
  note(Slot::specialist, specialist);
  note(Slot::action, action);
  note(Slot::extra, extra);
  note(Slot::activity, activity);
  note(Slot::other_tile, other_tile);
  note(Slot::vision_layer, vision_layer);
  note(Slot::intelligence, intelligence);
  note(Slot::topic, topic.kind != RequirementKind::none);
  return filled;
}

}  // namespace civrules
