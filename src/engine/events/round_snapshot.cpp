#include "engine/events/round_snapshot.hpp"

#include <algorithm>

#include "engine/discoveries/cells.hpp"
#include "engine/world.hpp"
#include "rules/conditions/slots_read.hpp"

namespace civrules {
namespace {

/// `effects_read_neighbours` says whether any effect reads neighbours, in which case an Effect
/// requirement may.
bool may_read_neighbours(const Condition& condition, bool effects_read_neighbours) {
  if (condition.op == Condition::Op::atom) {
    return reads_neighbours(condition.requirement) ||
           (effects_read_neighbours &&
            info_of(condition.requirement.kind).evaluates == NestedRules::named_effect);
  }
  return condition.op == Condition::Op::neighbour_cells ||
         condition.op == Condition::Op::neighbour_groups ||
         std::ranges::any_of(condition.operands, [&](const Condition& operand) {
           return may_read_neighbours(operand, effects_read_neighbours);
         });
}

}  // namespace

EventRoundSnapshot::EventRoundSnapshot(const World& world)
    : start_(std::make_shared<const World>(world)) {}

Context EventRoundSnapshot::with_start(const World& now, Context context) const {
  const auto was_there = [&](auto id) { return !id || start_->has(id); };
  if (start_ && was_there(context.player) && was_there(context.other_player) &&
      was_there(context.city) && start_->grid().size() == now.grid().size() &&
      // A host's new city may reuse the id of a removed one.
      (!context.city || city_key(*start_, context.city) == city_key(now, context.city))) {
    context.round_start = start_.get();
  }
  return context;
}

IdVector<EventId, std::uint8_t> events_that_read_neighbours(const Ruleset& rules) {
  const bool effects_read_neighbours = std::ranges::any_of(rules.effects, [](const Effect& effect) {
    return may_read_neighbours(effect.condition, false);
  });
  IdVector<EventId, std::uint8_t> found(rules.events.size());
  for (const EventEffect& effect : rules.event_effects) {
    if (may_read_neighbours(effect.condition, effects_read_neighbours)) {
      found[effect.event] = 1;
    }
  }
  // Mark every event instead of tracing which fires which: a needless round costs only time.
  if (std::ranges::any_of(rules.outcomes, [&](const Outcome& outcome) {
        return outcome.kind == OutcomeKind::fire_event && found[outcome.as<EventId>()] != 0;
      })) {
    std::ranges::fill(found, 1);
  }
  return found;
}

}  // namespace civrules
