#include "engine/events/deferred_outcomes.hpp"

#include <algorithm>

namespace civrules {

void drop_removed_parts(const World& world, Context& context) {
  const auto drop = [&](auto& part) {
    if (part && !world.has(part)) {
      part = {};
    }
  };
  drop(context.player);
  drop(context.other_player);
  drop(context.city);
  drop(context.unit);
}

KeptParts::KeptParts(const Context& context)
    : player(context.player),
      other_player(context.other_player),
      city(context.city),
      unit(context.unit),
      tile(context.tile),
      other_tile(context.other_tile),
      unit_type(context.unit_type),
      reason(context.reason),
      building(context.building),
      extra(context.extra),
      action(context.action) {
  for_each_topic(*this, [&]<class IdType>(std::string_view, RequirementKind kind, IdType& id) {
    id = kind == context.topic.kind ? IdType(context.topic.value) : id;
  });
}

Context KeptParts::in(const World& world) const {
  const auto if_alive = [&](PlayerId id) {
    return world.has(id) && world.player(id).alive ? id : PlayerId();
  };
  Context context{.player = if_alive(player),
                  .other_player = if_alive(other_player),
                  .city = city,
                  .tile = tile,
                  .unit = unit,
                  .unit_type = unit_type,
                  .other_tile = other_tile,
                  .reason = reason};
  for_each_topic(*this, [&](std::string_view, RequirementKind kind, auto id) {
    if (id) {
      context.set_topic(EventTopic::of(kind, id));
    }
  });
  drop_removed_parts(world, context);
  return context;
}

int DeferredOutcomes::count_choices(PlayerId player) const {
  return static_cast<int>(std::ranges::count(
      choices, player, [](const DeferredOutcome& open) { return open.parts.player; }));
}

const DeferredOutcome* DeferredOutcomes::find_choice(std::int64_t number) const {
  const auto found = std::ranges::lower_bound(choices, number, {}, &DeferredOutcome::number);
  return found != choices.end() && found->number == number ? &*found : nullptr;
}

std::vector<DeferredOutcome> DeferredOutcomes::take_due() {
  std::vector<DeferredOutcome> due;
  for (DeferredOutcome& each : delayed) {
    if (--each.turns_left == 0) {
      due.push_back(each);
    }
  }
  std::erase_if(delayed, [](const DeferredOutcome& each) { return each.turns_left == 0; });
  return due;
}

void DeferredOutcomes::drop_removed(const World& world) {
  for (std::vector<DeferredOutcome>* list : {&delayed, &choices}) {
    for (DeferredOutcome& each : *list) {
      each.parts = KeptParts(each.parts.in(world));
    }
  }
  std::erase_if(choices, [](const DeferredOutcome& open) { return !open.parts.player; });
}

void DeferredOutcomes::give_up(PlayerId player, CityId city, UnitId unit) {
  for (DeferredOutcome& open : choices) {
    if (KeptParts& parts = open.parts; parts.player == player) {
      parts.city = parts.city == city ? CityId() : parts.city;
      parts.unit = parts.unit == unit ? UnitId() : parts.unit;
    }
  }
}

bool DeferredOutcomes::fits(const Ruleset& rules) const {
  const auto waits = [](const DeferredOutcome& each) {
    return each.outcome && each.turns_left > 0;
  };
  std::int64_t last = 0;
  const auto is_next_choice = [&](const DeferredOutcome& open) {
    return waits(open) && rules.outcomes[open.outcome].kind == OutcomeKind::choice &&
           open.number > std::exchange(last, open.number);
  };
  return std::ranges::all_of(delayed, waits) && std::ranges::all_of(choices, is_next_choice) &&
         last <= choices_asked && choices_asked <= max_variable;
}

}  // namespace civrules
