#include "engine/events/event_queue.hpp"

#include <algorithm>

#include "engine/events/formula_value.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

/// The outcomes behind this many final firings of a runaway chain are reported as its cause.
constexpr int reported_firings = 100;

void add_once(std::vector<OutcomeId>& list, OutcomeId id) {
  if (std::ranges::count(list, id) == 0) {
    list.push_back(id);
  }
}

}  // namespace

EventQueue::EventQueue(const Ruleset& rules, std::uint64_t seed)
    : once(rules),
      seed_(seed),
      event_counts_(rules.events.size()),
      effect_counts_(rules.event_effects.size()),
      rolls_lost_(rules.event_effects.size()),
      discovery_counts_(rules.discoveries.size()),
      option_counts_(rules.options.size()),
      reads_neighbours_(events_that_read_neighbours(rules)) {
  for (const EventType& event : rules.events) {
    event_keys_.add(mix(0, event.name));
  }
  for (const EventDie& die : rules.dice) {
    die_keys_.add(mix(0, die.name));
  }
  for (const Outcome& outcome : rules.outcomes) {
    outcome_keys_.add(mix(0, qualified_name(rules, outcome)));
  }
}

void EventQueue::fire(const World& world, EventId event, const Context& context,
                      const EventRoundSnapshot& round) {
  const auto serial = static_cast<std::uint64_t>(event_counts_[event]++);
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
  const auto serial = static_cast<std::uint64_t>(posted_count_++);
  enqueue({.outcome = outcome, .context = context, .serial = serial, .round = round});
}

void EventQueue::answer(const World& world, std::int64_t choice, ChoiceOptionId option) {
  const DeferredOutcome* open = deferred.find_choice(choice);
  if (option) {
    ++option_counts_[option];
    enqueue({.event = open->event,
             .outcome = world.rules().options[option].outcome,
             .effect = open->effect,
             .context = open->parts.in(world),
             .serial = open->draw_key});
  }
  deferred.choices.erase(deferred.choices.begin() + (open - deferred.choices.data()));
}

void EventQueue::count_down(World& world) {
  once.count_down();
  for (const auto& [holder, variable] : world.count_down_variables()) {
    Context context = holder.city ? world.context(holder.city) : World::context(holder.player);
    context.topic = EventTopic::of(RequirementKind::variable, variable);
    if (!context.player || world.player(context.player).alive) {
      fire(world, Event::variable_expired, context);
    }
  }
  for (const DeferredOutcome& due : deferred.take_due()) {
    enqueue({.event = due.event,
             .outcome = due.outcome,
             .effect = due.effect,
             .stage = Stage::delay_over,
             .context = due.parts.in(world),
             .serial = due.draw_key});
  }
}

void EventQueue::enqueue(Firing firing) {
  if (!running_) {
    chains_.emplace_back();
  } else if (!admit_to_chain(queued_.outcome)) {
    return;
  }
  firing.chain = running_ ? running_->chain : chains_.size() - 1;
  waiting_.push_back(std::move(firing));
}

/// Counts one more firing in the running chain. False if the chain has passed the limit.
bool EventQueue::admit_to_chain(OutcomeId cause) {
  EventChain& chain = chains_[running_->chain];
  if (chain.is_dropped()) {
    return false;
  }
  ++chain.firings;
  if (chain.firings > limits::chained_firings - reported_firings) {
    add_once(chain.loop_candidates, cause);
  }
  if (chain.is_dropped()) {
    ran_out_of_outcomes_ = chain.followers > limits::chained_outcomes;
    for (const OutcomeId candidate : chain.loop_candidates) {
      add_once(runaway_, candidate);
    }
  }
  return !chain.is_dropped();
}

const QueuedOutcome* EventQueue::next(World& world) {
  if (was_impossible_ || has_sequel_) {
    follow_last_outcome(world.rules());
  }
  for (bool has_outcome = false; !has_outcome;) {
    if (!steps_.empty()) {
      has_outcome = take_step(world);
    } else if (delivered_ < passed_.size()) {
      has_outcome = start_effect(world);
    } else if (!start_firing(world)) {
      running_.reset();
      chains_.clear();
      return nullptr;
    }
  }
  ++delivered_count_;
  return &queued_;
}

/// False if none is waiting.
bool EventQueue::start_firing(const World& world) {
  while (!waiting_.empty() && chains_[waiting_.front().chain].is_dropped()) {
    waiting_.pop_front();
  }
  if (waiting_.empty()) {
    return false;
  }
  running_ = std::move(waiting_.front());
  waiting_.pop_front();
  passed_.clear();
  faulty_chances_.clear();
  delivered_ = 0;
  queued_.named_techs = {};
  queued_.event = running_->event;
  queued_.effect = running_->effect;
  if (running_->outcome) {
    steps_.push_back({running_->outcome, running_->context, running_->serial, running_->stage});
  } else {
    test_effects(world);
  }
  return true;
}

/// Tests all of the event's effects before any outcome changes the world.
void EventQueue::test_effects(const World& world) {
  const Ruleset& rules = world.rules();
  const Context& context = running_->context;
  drop_removed_parts(world, running_->context);
  world.find_event_effects(running_->event, running_->round.with_start(world, context), passed_);
  std::erase_if(passed_, [&](EventEffectId id) {
    const EventEffect& effect = rules.event_effects[id];
    if (effect.once && !once.allows(rules, id, context)) {
      return true;
    }
    if (!effect.chance) {
      return false;
    }
    RuleNumbers numbers(world, context);
    const bool is_lost = !roll_passes(roll_range(*effect.chance, numbers), effect.chance->die);
    if (!numbers.fault.empty()) {
      faulty_chances_.emplace_back(id, std::move(numbers.fault));
      return false;
    }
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

bool EventQueue::roll_passes(const RollRange& range, EventDieId die) const {
  const auto sides = static_cast<std::uint64_t>(range.sides);
  const std::uint64_t key = mix(mix(seed_, die_keys_[die]), event_keys_[running_->event]);
  const std::uint64_t fraction = mix(key, running_->serial) >> 32U;
  const auto face =
      static_cast<std::int64_t>(fixed_roll_ ? *fixed_roll_ * sides / 100 : fraction * sides >> 32U);
  return range.low <= face && face < range.high;
}

/// Returns whether `queued_` has an outcome for the caller.
bool EventQueue::start_effect(World& world) {
  const EventEffectId id = passed_[delivered_++];
  const EventEffect& effect = world.rules().event_effects[id];
  const Outcome& outcome = world.rules().outcomes[effect.outcome];
  queued_.effect = id;
  draw_key_ = running_->serial;
  if (!effect.once && !outcome.target && faulty_chances_.empty()) [[likely]] {
    ++effect_counts_[id];
    return deliver(world, effect.outcome, running_->context, Stage::not_begun);
  }

  queued_.outcome = effect.outcome;
  queued_.context = running_->context;
  drop_removed_parts(world, queued_.context);
  std::optional<TargetCandidates> candidates;
  if (waits_for_candidate(outcome)) {
    candidates = find_candidates(world, world.rules().targets[outcome.target], queued_.context);
    if (candidates->count == 0) {
      return skip(std::move(candidates->fault));
    }
  }
  ++effect_counts_[id];
  const auto faulty = std::ranges::find(faulty_chances_, id, &FaultyChance::first);
  if (std::string fault = faulty != faulty_chances_.end() ? faulty->second : use_up_once(world);
      !fault.empty()) {
    return skip(std::move(fault));
  }
  return candidates ? pick_things(world, std::move(*candidates))
                    : deliver(world, effect.outcome, running_->context, Stage::not_begun);
}

/// Keeps the effect under way from firing again too soon. Returns the fault of its cooldown, if
/// any.
std::string EventQueue::use_up_once(const World& world) {
  const EventEffect& effect = world.rules().event_effects[queued_.effect];
  const auto holder =
      effect.once ? OnceLimits::holder(*effect.once, queued_.context) : std::nullopt;
  if (!holder) {
    return "";
  }
  RandomStream random(mix(random_for_outcome().next(), "cooldown"));
  RuleNumbers numbers(world, queued_.context, &random);
  once.set_wait(queued_.effect, *holder,
                effect.cooldown ? static_cast<int>(numbers(*effect.cooldown, "cooldown", from_zero))
                                : OnceLimits::for_ever);
  return std::move(numbers.fault);
}

void EventQueue::impossible() {
  was_impossible_ = running_.has_value();
}

bool EventQueue::empty() const {
  return waiting_.empty() && delivered_ == passed_.size() && steps_.empty() && !was_impossible_ &&
         !has_sequel_;
}

std::vector<OutcomeId> EventQueue::take_runaway() {
  return std::exchange(runaway_, {});
}

std::string EventQueue::runaway_limit() const {
  return ran_out_of_outcomes_ ? counted(limits::chained_outcomes, "outcome")
                              : counted(limits::chained_firings, "firing");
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
         are_counts(option_counts_, rules.options.size()) && deferred.fits(rules) && roll >= 0 &&
         roll < 100;
}

double EventQueue::chance_to_fire(const World& world, EventEffectId effect,
                                  const Context& context) const {
  const EventEffect& rule = world.rules().event_effects[effect];
  if (!once.allows(world.rules(), effect, context) || !holds(world, rule.condition, context)) {
    return 0;
  }
  if (lacks_candidate(world, world.rules().outcomes[rule.outcome], context)) {
    return 0;
  }
  if (!rule.chance) {
    return 1;
  }
  RuleNumbers numbers(world, context);
  const RollRange range = roll_range(*rule.chance, numbers);
  const int faces = std::clamp(range.high, 0, range.sides) - std::clamp(range.low, 0, range.sides);
  return numbers.fault.empty() ? std::max(faces, 0) / static_cast<double>(range.sides) : 0;
}

}  // namespace civrules
