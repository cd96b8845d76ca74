#include "engine/events/event_queue.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/discoveries/discovery_turn.hpp"
#include "engine/events/amount.hpp"
#include "engine/world.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

/// The outcomes behind this many final firings of a runaway chain are reported as its cause.
constexpr int reported_firings = 100;

/// Clears the players, city and unit that have been removed since the event was fired.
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

void add_once(std::vector<OutcomeId>& list, OutcomeId id) {
  if (std::ranges::count(list, id) == 0) {
    list.push_back(id);
  }
}

/// Nothing if the context lacks the city or the player that should hold the outcome's variable.
std::optional<VariableHolder> variable_holder(const Outcome& outcome, const Context& context) {
  VariableHolder holder;
  if (outcome.range == Range::city) {
    holder.city = context.city;
  } else if (outcome.range != Range::world) {
    holder.player = context.player;
  }
  if (outcome.range != Range::world && !holder.city && !holder.player) {
    return std::nullopt;
  }
  return holder;
}

QueuedOutcome::Status set_variable(World& world, const Outcome& outcome, const Context& context,
                                   std::int64_t value) {
  const auto holder = variable_holder(outcome, context);
  if (!holder) {
    return QueuedOutcome::Status::skipped;
  }
  world.set_variable(*holder, outcome.as<RuleVariableId>(), {value, outcome.turns});
  return QueuedOutcome::Status::applied;
}

QueuedOutcome::Status add_to_variable(World& world, const Outcome& outcome, QueuedOutcome& queued) {
  const auto holder = variable_holder(outcome, queued.context);
  if (!holder) {
    return QueuedOutcome::Status::skipped;
  }
  const auto id = outcome.as<RuleVariableId>();
  const VariableValue before = world.variables(*holder)[id];
  const AmountResult sum = apply_operator(AmountFormula::Op::add, before.value, queued.amount);
  if (!sum || *sum < -max_variable || *sum > max_variable) {
    queued.fault = AmountFault::variable_full;
    return QueuedOutcome::Status::skipped;
  }
  world.set_variable(*holder, id, {*sum, outcome.turns > 0 ? outcome.turns : before.turns_left});
  return QueuedOutcome::Status::applied;
}

}  // namespace

std::string fault_report(const Ruleset& rules, OutcomeId outcome, AmountFault fault) {
  const Outcome& definition = rules.outcomes[outcome];
  return fmt::format("The {} of [{}] is skipped: {}.", name_of(definition.kind),
                     qualified_name(rules, definition.plugin, definition.section),
                     fault_text(definition.kind, fault));
}

std::string sections_text(const Ruleset& rules, const std::vector<OutcomeId>& outcomes) {
  std::vector<std::string> names;
  for (const OutcomeId id : outcomes) {
    const Outcome& outcome = rules.outcomes[id];
    names.push_back(fmt::format("[{}]", qualified_name(rules, outcome.plugin, outcome.section)));
  }
  return join_list(names, "and");
}

EventQueue::EventQueue(const Ruleset& rules, std::uint64_t seed)
    : seed_(seed),
      event_counts_(rules.events.size()),
      effect_counts_(rules.event_effects.size()),
      rolls_lost_(rules.event_effects.size()),
      discovery_counts_(rules.discoveries.size()),
      reads_neighbours_(events_that_read_neighbours(rules)) {
  for (const EventType& event : rules.events) {
    event_keys_.add(mix(0, event.name));
  }
  for (const EventDie& die : rules.dice) {
    die_keys_.add(mix(0, die.name));
  }
  for (const Outcome& outcome : rules.outcomes) {
    outcome_keys_.add(mix(0, qualified_name(rules, outcome.plugin, outcome.section)));
  }
}

void EventQueue::fire(const World& world, EventId event, const Context& context,
                      const EventRoundSnapshot& round) {
  const std::int64_t serial = event_counts_[event]++;
  if (event == id_of(Event::discovery_gained) && context.topic.kind == RequirementKind::discovery) {
    ++discovery_counts_[DiscoveryId(context.topic.value)];
  }
  if (world.has_effects(event)) {
    enqueue({.event = event, .context = context, .serial = serial, .round = round});
  }
}

EventRoundSnapshot EventQueue::begin_round(const World& world, Event event) const {
  return reads_neighbours_[id_of(event)] != 0 ? EventRoundSnapshot(world) : EventRoundSnapshot();
}

void EventQueue::post(OutcomeId outcome, const Context& context, const EventRoundSnapshot& round) {
  enqueue({.outcome = outcome, .context = context, .serial = posted_count_++, .round = round});
}

void EventQueue::enqueue(Firing firing) {
  if (!running_) {
    chains_.emplace_back();
  } else if (!admit_to_chain()) {
    return;
  }
  firing.chain = running_ ? running_->chain : chains_.size() - 1;
  waiting_.push_back(std::move(firing));
}

/// Counts one more firing in the running chain. False if the chain has passed the limit.
bool EventQueue::admit_to_chain() {
  EventChain& chain = chains_[running_->chain];
  if (chain.is_dropped()) {
    return false;
  }
  ++chain.firings;
  if (chain.firings > limits::chained_firings - reported_firings) {
    add_once(chain.loop_candidates, queued_.outcome);
  }
  if (chain.is_dropped()) {
    for (const OutcomeId candidate : chain.loop_candidates) {
      add_once(runaway_, candidate);
    }
  }
  return !chain.is_dropped();
}

const QueuedOutcome* EventQueue::next(World& world) {
  if (std::exchange(was_impossible_, false)) {
    if (const OutcomeId instead = world.rules().outcomes[queued_.outcome].otherwise) {
      return deliver(world, instead, queued_.effect);
    }
  }
  while (delivered_ == passed_.size()) {
    if (waiting_.empty()) {
      running_.reset();
      chains_.clear();
      return nullptr;
    }
    if (chains_[waiting_.front().chain].is_dropped()) {
      waiting_.pop_front();
      continue;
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
  running_ = std::move(waiting_.front());
  waiting_.pop_front();
  passed_.clear();
  delivered_ = 0;
  queued_.named_techs = {};
  if (!running_->event) {
    return;
  }

  const Ruleset& rules = world.rules();
  drop_removed_parts(world, running_->context);
  world.find_event_effects(running_->event, running_->round.with_start(world, running_->context),
                           passed_);
  std::erase_if(passed_, [&](EventEffectId id) {
    const std::optional<RandomRange>& chance = rules.event_effects[id].chance;
    const bool is_lost = chance && !roll_passes(*chance);
    rolls_lost_[id] += is_lost ? 1 : 0;
    return is_lost;
  });
  for (const EventEffectId id : passed_) {
    const Outcome& outcome = rules.outcomes[rules.event_effects[id].outcome];
    if (outcome.kind == OutcomeKind::give_tech && outcome.as<TechId>()) {
      queued_.named_techs.insert(outcome.as<TechId>());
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

const QueuedOutcome* EventQueue::deliver(World& world, OutcomeId outcome, EventEffectId effect) {
  const Outcome& definition = world.rules().outcomes[outcome];
  drop_removed_parts(world, running_->context);

  RandomStream random(mix(mix(seed_, outcome_keys_[outcome]), running_->serial));
  queued_.outcome = outcome;
  queued_.effect = effect;
  queued_.event = running_->event;
  queued_.context = running_->context;
  const AmountResult amount = amount_of(world, definition, queued_.context, random);
  queued_.amount = amount ? *amount : 0;
  queued_.draw = random.next();

  const bool has_its_parts = queued_.context.slots().includes(info_of(definition.kind).needs);
  queued_.fault = has_its_parts && !amount ? std::optional(amount.error()) : std::nullopt;
  queued_.status =
      has_its_parts && amount ? apply_in_engine(world, definition) : QueuedOutcome::Status::skipped;
  was_impossible_ = queued_.status == QueuedOutcome::Status::skipped;
  return &queued_;
}

/// Applies the outcomes that change only state which the engine keeps.
QueuedOutcome::Status EventQueue::apply_in_engine(World& world, const Outcome& outcome) {
  switch (outcome.kind) {
    case OutcomeKind::set_variable: return set_variable(world, outcome, queued_.context, 1);
    case OutcomeKind::clear_variable: return set_variable(world, outcome, queued_.context, 0);
    case OutcomeKind::add_variable: return add_to_variable(world, outcome, queued_);
    case OutcomeKind::give_discovery:
      return give_discovery(world, queued_.context.city, outcome.as<DiscoveryId>())
                 ? QueuedOutcome::Status::applied
                 : QueuedOutcome::Status::skipped;
    case OutcomeKind::fire_event:
      fire(world, outcome.as<EventId>(), queued_.context, running_->round);
      return QueuedOutcome::Status::applied;
    // The game or the host applies these.
    case OutcomeKind::gold:
    case OutcomeKind::bulbs:
    case OutcomeKind::give_tech:
    case OutcomeKind::units:
    case OutcomeKind::cities:
    case OutcomeKind::give_building:
    case OutcomeKind::remove_building:
    case OutcomeKind::add_extra:
    case OutcomeKind::remove_extra:
    case OutcomeKind::change_terrain:
    case OutcomeKind::partisans:
    case OutcomeKind::reveal_map:
    case OutcomeKind::barbarians:
    case OutcomeKind::kill_unit:
    case OutcomeKind::victory:
    case OutcomeKind::message: break;
  }
  return QueuedOutcome::Status::to_apply;
}

void EventQueue::impossible() {
  was_impossible_ = running_.has_value();
}

bool EventQueue::empty() const {
  return waiting_.empty() && delivered_ == passed_.size() && !was_impossible_;
}

std::vector<OutcomeId> EventQueue::take_runaway() {
  return std::exchange(runaway_, {});
}

bool EventQueue::fits(const Ruleset& rules) const {
  const auto is_count = [](std::int64_t count) { return count >= 0 && count <= max_variable; };
  const auto are_counts = [&](const auto& counts, std::size_t size) {
    return counts.size() == size && std::ranges::all_of(counts, is_count);
  };
  const int roll = fixed_roll_.value_or(0);
  return are_counts(event_counts_, rules.events.size()) &&
         are_counts(effect_counts_, rules.event_effects.size()) &&
         are_counts(discovery_counts_, rules.discoveries.size()) && is_count(posted_count_) &&
         roll >= 0 && roll < 100;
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
