#include "engine/round.hpp"

#include <algorithm>

#include "engine/cells.hpp"
#include "engine/world.hpp"

namespace civrules {
namespace {

/// `through_rules` is the answer for a requirement that has other rules tested.
bool may_read_neighbours(const Condition& condition, bool through_rules) {
  if (condition.op == Condition::Op::atom) {
    const RequirementKind kind = condition.requirement.kind;
    return reads_neighbours(condition.requirement) ||
           (through_rules && kind == RequirementKind::effect);
  }
  return condition.op == Condition::Op::neighbour_cells ||
         condition.op == Condition::Op::neighbour_groups ||
         std::ranges::any_of(condition.operands, [&](const Condition& operand) {
           return may_read_neighbours(operand, through_rules);
         });
}

}  // namespace

Round::Round(const World& world) : start_(std::make_shared<const World>(world)) {}

Context Round::with_start(const World& now, Context context) const {
  const auto was_there = [&](auto id) { return !id || start_->has(id); };
  if (start_ && was_there(context.player) && was_there(context.other_player) &&
      was_there(context.city) && start_->grid().size() == now.grid().size() &&
      // A host's new city may have the number of one that is gone.
      (!context.city || city_key(*start_, context.city) == city_key(now, context.city))) {
    context.round_start = start_.get();
  }
  return context;
}

bool reads_neighbours(const Requirement& requirement) {
  constexpr RequirementKinds about_tiles{Kind::terrain,    Kind::terrain_class,  Kind::terrain_flag,
                                         Kind::extra,      Kind::extra_flag,     Kind::road_flag,
                                         Kind::base_flag,  Kind::unit_type,      Kind::unit_flag,
                                         Kind::unit_class, Kind::unit_class_flag};
  switch (requirement.range) {
    case Range::cardinal:
    case Range::adjacent:
    case Range::trade_route: return true;
    case Range::city: return about_tiles.contains(requirement.kind);
    default: return requirement.kind == Kind::city_nearby;
  }
}

IdVector<EventId, std::uint8_t> events_that_read_neighbours(const Ruleset& rules) {
  const bool effects_do = std::ranges::any_of(rules.effects, [](const Effect& effect) {
    return may_read_neighbours(effect.condition, false);
  });
  IdVector<EventId, std::uint8_t> found(rules.events.size());
  for (const EventEffect& effect : rules.event_effects) {
    if (may_read_neighbours(effect.condition, effects_do)) {
      found[effect.event] = 1;
    }
  }
  // Which event fires which is not worked out: a needless round costs only time.
  if (std::ranges::any_of(rules.outcomes, [&](const Outcome& outcome) {
        return outcome.kind == OutcomeKind::fire_event && found[outcome.as<EventId>()] != 0;
      })) {
    std::ranges::fill(found, 1);
  }
  return found;
}

}  // namespace civrules
