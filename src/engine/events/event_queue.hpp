#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "engine/context.hpp"
#include "engine/events/round_snapshot.hpp"
#include "rules/events/formula.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// One outcome of a fired event, as the queue hands it to the game or the host to apply.
struct QueuedOutcome {
  enum class Status : std::uint8_t {
    /// The caller applies it, or calls EventQueue::impossible().
    to_apply,
    /// The engine has applied it (a variable, a discovery or an event). The caller only shows its
    /// message.
    applied,
    /// It was impossible, as the context lacks a part that it needs or nothing would change; or it
    /// has a `fault`. The caller need only log it; its `otherwise` comes next.
    skipped,
  };

  Status status = Status::to_apply;
  OutcomeId outcome;
  /// Nothing for a discovery's own `apply:`.
  EventEffectId effect;
  EventId event;
  /// The event's context, without the players, cities and units that have been removed since.
  Context context;
  /// The outcome's amount, evaluated and within the range of its kind.
  std::int64_t amount = 0;
  /// Why the amount could not be evaluated. That is a mistake in the rules, which the caller
  /// reports.
  std::optional<AmountFault> fault;
  /// Seeds whatever choices the caller has to make: `RandomStream(queued.draw)`.
  std::uint64_t draw = 0;
  /// The techs that other outcomes of this firing give by name. A random tech must not be one.
  TechSet named_techs;
};

/// A warning such as "The Gold of [effect_x] is skipped: its amount divides by 0."
std::string fault_report(const Ruleset& rules, OutcomeId outcome, AmountFault fault);

/// Names the sections of a loop, such as "[effect_a] and [effect_b]".
std::string sections_text(const Ruleset& rules, const std::vector<OutcomeId>& outcomes);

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

  /// Returns the next outcome, or null once the queue is empty. It is valid until the next call of
  /// next(), even across fire(). The previous one counts as applied unless impossible() was called.
  const QueuedOutcome* next(World& world);
  /// The last outcome could not be applied: its `otherwise`, if it has one, comes next.
  void impossible();
  bool empty() const;
  /// The outcome that next() last returned. Nothing once next() has found the queue empty.
  OutcomeId outcome_under_way() const { return running_ ? queued_.outcome : OutcomeId(); }
  std::size_t waiting_count() const { return waiting_.size(); }

  /// A chain of events that passes `limits::chained_firings` is dropped. This returns the outcomes
  /// that kept firing events in the chains dropped since the last call. Empty only if none was.
  std::vector<OutcomeId> take_runaway();

  /// Makes every roll land this many hundredths of the way along its die, from 0 to 99. An empty
  /// argument restores random rolls.
  void fix_dice(std::optional<int> hundredths) { fixed_roll_ = hundredths; }
  std::optional<int> fixed_roll() const { return fixed_roll_; }
  std::int64_t times_fired(EventId event) const { return event_counts_[event]; }
  /// How often the effect passed its requirements and its roll, even if its outcome was impossible.
  std::int64_t times_fired(EventEffectId effect) const { return effect_counts_[effect]; }
  /// How often the effect passed its requirements and failed its roll. For messages, so not saved.
  std::int64_t rolls_lost(EventEffectId effect) const { return rolls_lost_[effect]; }
  /// How often Discovery_Gained has fired about the discovery.
  std::int64_t times_gained(DiscoveryId discovery) const { return discovery_counts_[discovery]; }

  /// How often post() has been called.
  std::int64_t times_posted() const { return posted_count_; }
  /// The seed and these counts determine all future rolls. Set them to continue another queue.
  void set_times_fired(EventId event, std::int64_t count) { event_counts_[event] = count; }
  void set_times_posted(std::int64_t count) { posted_count_ = count; }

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
  }

 private:
  /// A fired event, or else a posted outcome.
  struct Firing {
    EventId event;
    OutcomeId outcome;
    Context context;
    /// How often this event fired before, or else how many outcomes were posted before.
    std::int64_t serial = 0;
    std::size_t chain = 0;
    EventRoundSnapshot round;
  };
  /// All the firings that follow from one event which the caller fired while none was running.
  struct EventChain {
    /// The first event is not counted.
    int firings = 0;
    /// The outcomes that have fired events since the chain came near the limit.
    std::vector<OutcomeId> loop_candidates;

    bool is_dropped() const { return firings > limits::chained_firings; }
  };

  void enqueue(Firing firing);
  bool admit_to_chain();
  void start(const World& world);
  bool roll_passes(const RandomRange& range) const;
  const QueuedOutcome* deliver(World& world, OutcomeId outcome, EventEffectId effect);
  QueuedOutcome::Status apply_in_engine(World& world, const Outcome& outcome);

  std::uint64_t seed_;
  std::optional<int> fixed_roll_;
  IdVector<EventId, std::int64_t> event_counts_;
  IdVector<EventEffectId, std::int64_t> effect_counts_;
  IdVector<EventEffectId, std::int64_t> rolls_lost_;
  IdVector<DiscoveryId, std::int64_t> discovery_counts_;
  std::int64_t posted_count_ = 0;

  // Rolls are seeded by hashes of names, not by ids, so that editing one rule does not change the
  // rolls of another.
  IdVector<EventId, std::uint64_t> event_keys_;
  IdVector<EventDieId, std::uint64_t> die_keys_;
  IdVector<OutcomeId, std::uint64_t> outcome_keys_;

  IdVector<EventId, std::uint8_t> reads_neighbours_;

  std::deque<Firing> waiting_;
  std::vector<EventChain> chains_;
  std::vector<OutcomeId> runaway_;

  // The firing under way.
  std::optional<Firing> running_;
  /// Its effects that passed their requirements and rolls, and how many of them are delivered.
  std::vector<EventEffectId> passed_;
  std::size_t delivered_ = 0;
  QueuedOutcome queued_;
  bool was_impossible_ = false;
};

/// The exact chance, from 0 to 1, that the effect would fire if its event did now.
double chance_to_fire(const World& world, EventEffectId effect, const Context& context);

}  // namespace civrules
