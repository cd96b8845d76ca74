// The part of EventQueue that takes one effect from its outcome to the last that follows.

#include <algorithm>

#include <fmt/core.h>

#include "engine/discoveries/discovery_turn.hpp"
#include "engine/events/event_queue.hpp"
#include "engine/events/formula_value.hpp"

namespace civrules {
namespace {

QueuedOutcome::Status applied_if(bool is_possible) {
  return is_possible ? QueuedOutcome::Status::applied : QueuedOutcome::Status::skipped;
}

VariableHolder variable_holder(const Outcome& outcome, const Context& context) {
  return {outcome.range == Range::player ? context.player : PlayerId(),
          outcome.range == Range::city ? context.city : CityId()};
}

bool add_to_variable(World& world, const Outcome& outcome, int turns, QueuedOutcome& queued) {
  const VariableHolder holder = variable_holder(outcome, queued.context);
  const auto id = outcome.as<RuleVariableId>();
  const VariableValue before = world.variables(holder)[id];
  const AmountResult sum = check_range(
      apply_operator(Formula::Op::add, before.value, queued.amount), {-max_variable, max_variable});
  if (!sum) {
    queued.fault =
        fmt::format("its variable would pass the limit of {} either side of 0", max_variable);
    return false;
  }
  world.set_variable(holder, id, {*sum, turns > 0 ? turns : before.turns_left});
  return true;
}

template <class Record>
void work_out_cells(std::vector<Record>& rows, RuleNumbers& numbers) {
  for (Record& row : rows) {
    for (const ComputedCell<Record>& cell : row.computed) {
      const std::int64_t value = numbers(cell.formula, cell.column, {});
      cell.set(row, static_cast<int>(std::clamp(value, cell.range.min, cell.range.max)));
    }
  }
}

}  // namespace

void EventQueue::follow_last_outcome(const Ruleset& rules) {
  const Outcome& last = rules.outcomes[queued_.outcome];
  has_sequel_ = false;
  if (std::exchange(was_impossible_, false)) {
    push_follower(last.otherwise, draw_key_);
    return;
  }
  for (std::size_t at = last.then.size(); at > 0; --at) {
    push_follower(last.then[at - 1], mix(mix(draw_key_, outcome_keys_[queued_.outcome]), at));
  }
}

/// Outcomes that each have several followers multiply, so these have a limit too.
void EventQueue::push_follower(OutcomeId outcome, std::uint64_t draw_key) {
  EventChain& chain = chains_[running_->chain];
  if (!outcome || chain.followers > limits::chained_outcomes) {
    return;
  }
  if (++chain.followers <= limits::chained_outcomes) {
    steps_.push_back({outcome, queued_.context, draw_key});
    return;
  }
  chain.firings = std::max(chain.firings, limits::chained_firings);
  admit_to_chain(queued_.outcome);
  steps_.clear();
}

bool EventQueue::take_step(World& world) {
  const Step step = steps_.back();
  steps_.pop_back();
  if (step.stage == Stage::thing_picked &&
      !(exists(world, step.thing) && admit_to_chain(step.outcome))) {
    return false;
  }
  draw_key_ = step.draw_key;
  return deliver(world, step.outcome, step.context, step.stage);
}

bool EventQueue::deliver(World& world, OutcomeId outcome, const Context& context, Stage stage) {
  const Outcome& definition = world.rules().outcomes[outcome];
  queued_.outcome = outcome;
  queued_.context = context;
  drop_removed_parts(world, queued_.context);
  if (definition.delay && stage == Stage::not_begun) {
    return delay(world, definition);
  }
  if (definition.target && stage != Stage::thing_picked) {
    return pick_things(
        world, find_candidates(world, world.rules().targets[definition.target], queued_.context));
  }
  if (!queued_.context.slots().includes(slots_needed(definition))) {
    return skip("");
  }
  work_out_and_apply(world, definition);
  was_impossible_ = queued_.status == QueuedOutcome::Status::skipped;
  has_sequel_ = !definition.then.empty();
  return true;
}

bool EventQueue::skip(std::string fault) {
  queued_.status = QueuedOutcome::Status::skipped;
  queued_.amount = 0;
  queued_.draw = 0;
  queued_.units.clear();
  queued_.cities.clear();
  queued_.fault = std::move(fault);
  was_impossible_ = true;
  return true;
}

RandomStream EventQueue::random_for_outcome() const {
  return RandomStream(mix(mix(seed_, outcome_keys_[queued_.outcome]), draw_key_));
}

DeferredOutcome EventQueue::to_deferred() const {
  return {queued_.outcome, queued_.effect, queued_.event, KeptParts(queued_.context), draw_key_};
}

bool EventQueue::delay(const World& world, const Outcome& outcome) {
  RandomStream random(mix(random_for_outcome().next(), "delay"));
  RuleNumbers numbers(world, queued_.context, &random);
  const auto turns = static_cast<int>(numbers(*outcome.delay, "delay", from_zero));
  if (!numbers.fault.empty()) {
    return skip(std::move(numbers.fault));
  }
  if (turns == 0) {
    steps_.push_back({queued_.outcome, queued_.context, draw_key_, Stage::delay_over});
    return false;
  }
  if (deferred.delayed.size() >= limits::delayed_outcomes) {
    return skip(
        fmt::format("the limit of {} delayed outcomes are waiting", limits::delayed_outcomes));
  }
  deferred.delayed.emplace_back(to_deferred()).turns_left = turns;
  return false;
}

bool EventQueue::pick_things(const World& world, TargetCandidates candidates) {
  const EventTarget& target = world.rules().targets[world.rules().outcomes[queued_.outcome].target];
  RandomStream random(mix(random_for_outcome().next(), "target"));
  std::vector<TargetThing> things = pick_among(candidates, target.pick, random);
  if (things.empty()) {
    return skip(std::move(candidates.fault));
  }
  // One more than the limit is enough to drop the chain.
  things.resize(std::min<std::size_t>(things.size(), limits::chained_firings + 1));
  for (std::size_t at = things.size(); at > 0; --at) {
    steps_.push_back({queued_.outcome,
                      picked_context(world, target, queued_.context, things[at - 1]),
                      mix(mix(draw_key_, "thing"), at), Stage::thing_picked, things[at - 1]});
  }
  return false;
}

void EventQueue::work_out_and_apply(World& world, const Outcome& outcome) {
  RandomStream random = random_for_outcome();
  RuleNumbers numbers(world, queued_.context, &random);
  queued_.amount = numbers(outcome.amount, "amount", info_of(outcome.kind).amounts);
  queued_.draw = random.next();
  const auto turns =
      outcome.turns ? static_cast<int>(numbers(*outcome.turns, "turns", from_one)) : 0;
  queued_.units.clear();
  queued_.cities.clear();
  if (!outcome.units.empty() || !outcome.cities.empty()) {
    work_out_cells(queued_.units = outcome.units, numbers);
    work_out_cells(queued_.cities = outcome.cities, numbers);
  }
  queued_.fault.clear();
  if (numbers.fault.empty()) {
    queued_.status = apply_in_engine(world, outcome, turns);
  } else {
    queued_.status = QueuedOutcome::Status::skipped;
    queued_.fault = std::move(numbers.fault);
  }
}

/// Applies the outcomes that change only state which the engine keeps.
QueuedOutcome::Status EventQueue::apply_in_engine(World& world, const Outcome& outcome, int turns) {
  const Context& context = queued_.context;
  switch (outcome.kind) {
    case OutcomeKind::set_variable:
    case OutcomeKind::clear_variable:
      world.set_variable(variable_holder(outcome, context), outcome.as<RuleVariableId>(),
                         {outcome.kind == OutcomeKind::set_variable ? 1 : 0, turns});
      return QueuedOutcome::Status::applied;
    case OutcomeKind::add_variable:
      return applied_if(add_to_variable(world, outcome, turns, queued_));
    case OutcomeKind::give_discovery:
      return applied_if(give_discovery(world, context.city, outcome.as<DiscoveryId>()));
    case OutcomeKind::remove_discovery:
      return applied_if(remove_discovery(world, context.city, outcome.as<DiscoveryId>()));
    case OutcomeKind::fire_event:
      fire(world, outcome.as<EventId>(), context, running_->round);
      return QueuedOutcome::Status::applied;
    case OutcomeKind::choice: return ask(world);
    case OutcomeKind::nothing: return QueuedOutcome::Status::applied;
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
    case OutcomeKind::add_citizens:
    case OutcomeKind::add_food:
    case OutcomeKind::add_shields:
    case OutcomeKind::add_hit_points:
    case OutcomeKind::add_veteran:
    case OutcomeKind::add_moves:
    case OutcomeKind::add_fuel:
    case OutcomeKind::move_unit:
    case OutcomeKind::label_tile:
    case OutcomeKind::set_relation:
    case OutcomeKind::message: break;
  }
  return QueuedOutcome::Status::to_apply;
}

QueuedOutcome::Status EventQueue::ask(const World& world) {
  const PlayerId player = queued_.context.player;
  if (!world.player(player).alive) {
    return QueuedOutcome::Status::skipped;
  }
  if (deferred.count_choices(player) >= limits::open_choices) {
    queued_.fault =
        fmt::format("its player has the limit of {} open choices", limits::open_choices);
    return QueuedOutcome::Status::skipped;
  }
  deferred.choices.emplace_back(to_deferred()).number = ++deferred.choices_asked;
  return QueuedOutcome::Status::applied;
}

}  // namespace civrules
