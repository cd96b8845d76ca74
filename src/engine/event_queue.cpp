#include "engine/event_queue.hpp"

#include <algorithm>

#include "engine/amount.hpp"
#include "engine/discovery_turn.hpp"
#include "engine/evaluate.hpp"
#include "engine/world.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

using Status = Delivery::Status;

/// How many of a runaway chain's last firings are searched for the sections that drive it.
constexpr int suspect_firings = 100;

void drop_what_is_gone(const World& world, Context& context) {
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

Status change_variable(World& world, const Outcome& outcome, const Delivery& delivery) {
  VariableHolder holder;
  if (outcome.range == Range::city) {
    holder.city = delivery.context.city;
  } else if (outcome.range != Range::world) {
    holder.player = delivery.context.player;
  }
  if (outcome.range != Range::world && !holder.city && !holder.player) {
    return Status::skipped;
  }
  const auto id = outcome.as<VariableId>();
  VariableValue variable{.turns_left = outcome.turns};
  if (outcome.kind == OutcomeKind::set_variable) {
    variable.value = 1;
  } else if (outcome.kind == OutcomeKind::add_variable) {
    const VariableValue before = world.variables(holder)[id];
    variable.value = before.value + delivery.amount;
    variable.turns_left = outcome.turns > 0 ? outcome.turns : before.turns_left;
  }
  world.set_variable(holder, id, variable);
  return Status::applied;
}

}  // namespace

EventQueue::EventQueue(const Ruleset& rules, std::uint64_t seed)
    : seed_(seed),
      event_counts_(rules.events.size()),
      effect_counts_(rules.event_effects.size()),
      rolls_lost_(rules.event_effects.size()),
      discovery_counts_(rules.discoveries.size()) {
  for (const EventType& event : rules.events) {
    event_keys_.add(mix(0, event.name));
  }
  for (const Die& die : rules.dice) {
    die_keys_.add(mix(0, die.name));
  }
  for (const Outcome& outcome : rules.outcomes) {
    outcome_keys_.add(mix(0, qualified_name(rules, outcome.plugin, outcome.section)));
  }
}

void EventQueue::fire(const World& world, EventId event, const Context& context) {
  const std::int64_t serial = event_counts_[event]++;
  if (event == id_of(Event::discovery_gained) && context.topic.kind == RequirementKind::discovery) {
    ++discovery_counts_[DiscoveryId(context.topic.value)];
  }
  if (world.has_effects(event)) {
    enqueue({.event = event, .context = context, .serial = serial});
  }
}

void EventQueue::post(OutcomeId outcome, const Context& context) {
  enqueue({.outcome = outcome, .context = context, .serial = posted_count_++});
}

void EventQueue::enqueue(Waiting waiting) {
  if (!running_) {
    chains_.emplace_back();
  }
  waiting.chain = running_ ? running_->chain : chains_.size() - 1;
  Chain& chain = chains_[waiting.chain];
  if (chain.firings > limits::chained_firings) {
    return;
  }
  ++chain.firings;
  if (chain.firings > limits::chained_firings - suspect_firings && delivery_.effect &&
      std::ranges::count(chain.suspects, delivery_.effect) == 0) {
    chain.suspects.push_back(delivery_.effect);
  }
  if (chain.firings > limits::chained_firings) {
    runaway_ = chain.suspects;
    std::erase_if(waiting_, [&](const Waiting& other) { return other.chain == waiting.chain; });
    return;
  }
  waiting_.push_back(waiting);
}

const Delivery* EventQueue::next(World& world) {
  if (std::exchange(refused_, false)) {
    if (const OutcomeId instead = world.rules().outcomes[delivery_.outcome].otherwise) {
      return deliver(world, instead, delivery_.effect);
    }
  }
  while (delivered_ == passed_.size()) {
    if (waiting_.empty()) {
      running_.reset();
      chains_.clear();
      return nullptr;
    }
    start(world);
    if (running_->outcome) {
      return deliver(world, running_->outcome, {});
    }
  }
  const EventEffectId effect = passed_[delivered_++];
  ++effect_counts_[effect];
  return deliver(world, world.rules().event_effects[effect].outcome, effect);
}

/// Tests all of the next event's effects before any outcome changes the world.
void EventQueue::start(const World& world) {
  running_ = waiting_.front();
  waiting_.pop_front();
  passed_.clear();
  delivered_ = 0;
  delivery_.named_techs = {};
  if (!running_->event) {
    return;
  }

  const Ruleset& rules = world.rules();
  drop_what_is_gone(world, running_->context);
  world.find_event_effects(running_->event, running_->context, passed_);
  std::erase_if(passed_, [&](EventEffectId id) {
    const std::optional<RandomRange>& chance = rules.event_effects[id].chance;
    const bool is_lost = chance && !roll_passes(*chance);
    rolls_lost_[id] += is_lost ? 1 : 0;
    return is_lost;
  });
  for (const EventEffectId id : passed_) {
    const Outcome& outcome = rules.outcomes[rules.event_effects[id].outcome];
    if (outcome.kind == OutcomeKind::give_tech && outcome.as<TechId>()) {
      delivery_.named_techs.insert(outcome.as<TechId>());
    }
  }
}

bool EventQueue::roll_passes(const RandomRange& range) const {
  const auto sides = static_cast<std::uint64_t>(range.sides);
  const std::uint64_t die = mix(mix(seed_, die_keys_[range.die]), event_keys_[running_->event]);
  const std::uint64_t fraction = mix(die, running_->serial) >> 32U;
  const auto face =
      static_cast<std::int64_t>(fixed_roll_ ? *fixed_roll_ * sides / 100 : fraction * sides >> 32U);
  return range.low <= face && face < range.high;
}

const Delivery* EventQueue::deliver(World& world, OutcomeId outcome, EventEffectId effect) {
  const Outcome& written = world.rules().outcomes[outcome];
  drop_what_is_gone(world, running_->context);

  Random random(mix(mix(seed_, outcome_keys_[outcome]), running_->serial));
  delivery_.outcome = outcome;
  delivery_.effect = effect;
  delivery_.event = running_->event;
  delivery_.context = running_->context;
  delivery_.amount = evaluate(world, written.amount, delivery_.context, random);
  delivery_.draw = random.next();

  const bool has_its_parts = delivery_.context.slots().includes(info_of(written.kind).needs);
  delivery_.status = has_its_parts ? apply_own(world, written) : Status::skipped;
  refused_ = delivery_.status == Status::skipped;
  return &delivery_;
}

Status EventQueue::apply_own(World& world, const Outcome& outcome) {
  switch (outcome.kind) {
    case OutcomeKind::set_variable:
    case OutcomeKind::clear_variable:
    case OutcomeKind::add_variable: return change_variable(world, outcome, delivery_);
    case OutcomeKind::give_discovery:
      return give_discovery(world, delivery_.context.city, outcome.as<DiscoveryId>())
                 ? Status::applied
                 : Status::skipped;
    case OutcomeKind::fire_event:
      fire(world, outcome.as<EventId>(), delivery_.context);
      return Status::applied;
    default: return Status::to_apply;
  }
}

void EventQueue::impossible() {
  refused_ = running_.has_value();
}

bool EventQueue::empty() const {
  return waiting_.empty() && delivered_ == passed_.size() && !refused_;
}

std::vector<EventEffectId> EventQueue::take_runaway() {
  return std::exchange(runaway_, {});
}

double chance_to_fire(const World& world, EventEffectId effect, const Context& context) {
  const EventEffect& rule = world.rules().event_effects[effect];
  if (!holds(world, rule.condition, context)) {
    return 0;
  }
  if (!rule.chance) {
    return 1;
  }
  const int faces = std::min(rule.chance->high, rule.chance->sides) - std::max(rule.chance->low, 0);
  return std::max(faces, 0) / static_cast<double>(rule.chance->sides);
}

}  // namespace civrules
