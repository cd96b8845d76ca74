#include "engine/context.hpp"

namespace civrules {

ContextSlots Context::slots() const {
  ContextSlots filled;
  const auto note = [&](ContextSlot slot, const auto& part) {
    filled.set(slot, static_cast<bool>(part));
  };
  note(ContextSlot::player, player);
  note(ContextSlot::other_player, other_player);
  note(ContextSlot::city, city);
  note(ContextSlot::building, building);
  note(ContextSlot::tile, tile);
  note(ContextSlot::unit, unit);
  note(ContextSlot::unit_type, unit_type || unit);
  note(ContextSlot::output, output);
  note(ContextSlot::specialist, specialist);
  note(ContextSlot::action, action);
  note(ContextSlot::extra, extra);
  note(ContextSlot::activity, activity);
  note(ContextSlot::other_tile, other_tile);
  note(ContextSlot::vision_layer, vision_layer);
  note(ContextSlot::intelligence, intelligence);
  note(ContextSlot::reason, reason);
  note(ContextSlot::topic, topic.kind != RequirementKind::none);
  return filled;
}

void Context::set_topic(EventTopic thing) {
  topic = thing;
  building = thing.kind == RequirementKind::building ? BuildingId(thing.value) : building;
  extra = thing.kind == RequirementKind::extra ? ExtraId(thing.value) : extra;
  action = thing.kind == RequirementKind::action ? ActionId(thing.value) : action;
}

}  // namespace civrules
