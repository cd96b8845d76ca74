#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "engine/events/deferred_outcomes.hpp"
#include "engine/events/once_limits.hpp"
#include "engine/events/queued_outcome.hpp"
#include "engine/events/round_snapshot.hpp"
#include "engine/events/targets.hpp"

namespace civrules {

/// Fired events, waiting to become outcomes. The engine decides and the caller acts:
///
///   events.fire(world, Event::hut, world.context(unit));
///   while (const QueuedOutcome* queued = events.next(world)) {
///     if (queued->status == QueuedOutcome::Status::to_apply && !apply(*queued)) {
///       events.impossible();
///     }
///   }
///
/// An event fired meanwhile waits until those before it are done. A roll depends only on the seed,
/// the die, the event and how often that event has fired, so that no plugin disturbs another's
/// dice.
class EventQueue {
 public:
  EventQueue(const Ruleset& rules, std::uint64_t seed);

  /// Queues the event. Events that its outcomes fire with Fire_Event belong to the same round.
  void fire(const World& world, EventId event, const Context& context,
            const EventRoundSnapshot& round = {});
  void fire(const World& world, Event event, const Context& context,
            const EventRoundSnapshot& round = {}) {
    fire(world, id_of(event), context, round);
  }
  /// Takes a snapshot for firing the event once for each city. The round is empty if no effect of
  /// the event reads a city's neighbours.
  EventRoundSnapshot begin_round(const World& world, Event event) const;
  /// Queues one outcome by itself, as a discovery's `apply:` does.
  void post(OutcomeId outcome, const Context& context, const EventRoundSnapshot& round = {});

  /// Closes an open choice, and queues the option's outcome. Without an option it just lapses.
  void answer(const World& world, std::int64_t choice, ChoiceOptionId option);
  /// Lets a turn end for cooldowns, expiring variables and delays. It queues Variable_Expired and
  /// the outcomes that are due.
  void count_down(World& world);

  /// Returns the next outcome, or null once the queue is empty. It is valid until the next call of
  /// next(), even across fire(). The previous one counts as applied unless impossible() was called.
  const QueuedOutcome* next(World& world);
  /// The last outcome could not be applied: its `otherwise`, if it has one, comes next.
  void impossible();
  bool empty() const;
  /// The outcome that next() last returned. Nothing once next() has found the queue empty.
  OutcomeId outcome_under_way() const { return running_ ? queued_.outcome : OutcomeId(); }
  std::size_t waiting_count() const { return waiting_.size(); }

  /// How many outcomes next() has returned. For telling whether any has come since, so not saved.
  std::int64_t delivered_count() const { return delivered_count_; }

  /// A chain of events that passes `limits::chained_firings` is dropped. This returns the outcomes
  /// that kept firing events in the chains dropped since the last call. Empty only if none was.
  std::vector<OutcomeId> take_runaway();
  /// The limit that the last such chain passed, such as "10000 firings".
  std::string runaway_limit() const;

  /// Makes every roll land this many hundredths of the way along its die, from 0 to 99. An empty
  /// argument restores random rolls.
  void fix_dice(std::optional<int> hundredths) { fixed_roll_ = hundredths; }
  std::optional<int> fixed_roll() const { return fixed_roll_; }
  std::int64_t times_fired(EventId event) const { return event_counts_[event]; }
  /// How often the effect passed its requirements and its roll, and had a candidate if it waits for
  /// one, even if its outcome was impossible.
  std::int64_t times_fired(EventEffectId effect) const { return effect_counts_[effect]; }
  /// How often the effect passed its requirements and failed its roll. For messages, so not saved.
  std::int64_t rolls_lost(EventEffectId effect) const { return rolls_lost_[effect]; }
  /// How often Discovery_Gained has fired about the discovery.
  std::int64_t times_gained(DiscoveryId discovery) const { return discovery_counts_[discovery]; }
  std::int64_t times_taken(ChoiceOptionId option) const { return option_counts_[option]; }
  /// The exact chance, from 0 to 1, that the effect would fire if its event did now.
  double chance_to_fire(const World& world, EventEffectId effect, const Context& context) const;

  /// How often post() has been called.
  std::int64_t times_posted() const { return posted_count_; }
  /// The seed and these counts determine all future rolls. Set them to continue another queue.
  void set_times_fired(EventId event, std::int64_t count) { event_counts_[event] = count; }
  void set_times_posted(std::int64_t count) { posted_count_ = count; }

  DeferredOutcomes deferred;
  OnceLimits once;

  /// Whether the state that was read from a file through `fields` is valid under these rules.
  bool fits(const Ruleset& rules) const;
  /// The state between firings: save only an empty queue.
  static void fields(auto& self, auto& visit) {
    visit("seed", self.seed_);
    visit("fixed_roll", self.fixed_roll_);
    visit("event_counts", self.event_counts_);
    visit("effect_counts", self.effect_counts_);
    visit("discovery_counts", self.discovery_counts_);
    visit("posted_count", self.posted_count_);
    visit("option_counts", self.option_counts_);
    visit("deferred", self.deferred);
    visit("once", self.once);
  }

 private:
  /// How far an outcome has come on its way to being applied.
  enum class Stage : std::uint8_t { not_begun, delay_over, thing_picked };

  /// A fired event, or else one outcome by itself.
  struct Firing {
    EventId event;
    /// Empty for a fired event.
    OutcomeId outcome;
    EventEffectId effect;
    Stage stage = Stage::not_begun;
    Context context;
    /// How often this event fired before, or else the outcome's `draw_key`.
    std::uint64_t serial = 0;
    std::size_t chain = 0;
    EventRoundSnapshot round;
  };
  /// An outcome of the firing under way that has yet to be delivered.
  struct Step {
    OutcomeId outcome;
    Context context;
    /// Seeds its random draws, together with its section's name.
    std::uint64_t draw_key = 0;
    Stage stage = Stage::not_begun;
    /// What its target picked, at that stage.
    TargetThing thing;
  };
  /// All the firings that follow from one event which the caller fired while none was running.
  struct EventChain {
    /// The first event is not counted. Each thing that a target picks is.
    int firings = 0;
    /// The outcomes that have followed by `then` and `otherwise`.
    int followers = 0;
    /// The outcomes that have fired events since the chain came near the limit.
    std::vector<OutcomeId> loop_candidates;

    bool is_dropped() const { return firings > limits::chained_firings; }
  };

  // event_queue.cpp: which firing and which effect come next.
  void enqueue(Firing firing);
  bool admit_to_chain(OutcomeId cause);
  bool start_firing(const World& world);
  void test_effects(const World& world);
  bool roll_passes(const RollRange& range, EventDieId die) const;
  bool start_effect(World& world);
  std::string use_up_once(const World& world);

  // outcome_steps.cpp: the outcomes of one effect. Those that return a bool say whether `queued_`
  // now has an outcome for the caller.
  void follow_last_outcome(const Ruleset& rules);
  void push_follower(OutcomeId outcome, std::uint64_t draw_key);
  bool take_step(World& world);
  bool deliver(World& world, OutcomeId outcome, const Context& context, Stage stage);
  bool skip(std::string fault);
  bool delay(const World& world, const Outcome& outcome);
  bool pick_things(const World& world, TargetCandidates candidates);
  void work_out_and_apply(World& world, const Outcome& outcome);
  QueuedOutcome::Status apply_in_engine(World& world, const Outcome& outcome, int turns);
  QueuedOutcome::Status ask(const World& world);
  DeferredOutcome to_deferred() const;
  RandomStream random_for_outcome() const;

  std::uint64_t seed_;
  std::optional<int> fixed_roll_;
  IdVector<EventId, std::int64_t> event_counts_;
  IdVector<EventEffectId, std::int64_t> effect_counts_;
  IdVector<EventEffectId, std::int64_t> rolls_lost_;
  IdVector<DiscoveryId, std::int64_t> discovery_counts_;
  IdVector<ChoiceOptionId, std::int64_t> option_counts_;
  std::int64_t posted_count_ = 0;
  std::int64_t delivered_count_ = 0;

  // Rolls are seeded by hashes of names, not by ids, so that editing one rule does not change the
  // rolls of another.
  IdVector<EventId, std::uint64_t> event_keys_;
  IdVector<EventDieId, std::uint64_t> die_keys_;
  IdVector<OutcomeId, std::uint64_t> outcome_keys_;

  IdVector<EventId, std::uint8_t> reads_neighbours_;

  std::deque<Firing> waiting_;
  std::vector<EventChain> chains_;
  std::vector<OutcomeId> runaway_;
  bool ran_out_of_outcomes_ = false;

  // The firing under way.
  std::optional<Firing> running_;
  /// Its effects that passed their requirements and rolls, and how many of them are delivered.
  std::vector<EventEffectId> passed_;
  std::size_t delivered_ = 0;
  /// Those among them whose chance has no value, with the fault.
  using FaultyChance = std::pair<EventEffectId, std::string>;
  std::vector<FaultyChance> faulty_chances_;

  // The effect under way.
  /// A stack: the next is last.
  std::vector<Step> steps_;
  QueuedOutcome queued_;
  std::uint64_t draw_key_ = 0;
  bool was_impossible_ = false;
  /// Whether there is more to do if the last outcome was possible.
  bool has_sequel_ = false;
};

}  // namespace civrules
