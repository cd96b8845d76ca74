#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "engine/context.hpp"
#include "engine/round.hpp"
#include "rules/formula.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// One outcome, on its way to the caller.
struct Delivery {
  enum class Status : std::uint8_t {
    /// The caller applies it, and says if it cannot.
    to_apply,
    /// It is the engine's own (a variable, a discovery, an event) and is done. Its message is left.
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
  /// Without the players, cities and units that are gone.
  Context context;
  /// The outcome's amount, worked out and within its amount_range().
  std::int64_t amount = 0;
  /// Why there is no such amount. That is a mistake in the rules, which the caller reports.
  std::optional<AmountFault> fault;
  /// Seeds whatever choices the caller has to make: `Random(delivery.draw)`.
  std::uint64_t draw = 0;
  /// What the same firing gives by name, which a random tech must not be.
  TechSet named_techs;
};

/// Such as "The Gold of [effect_x] is skipped: its amount divides by 0."
std::string fault_report(const Ruleset& rules, OutcomeId outcome, AmountFault fault);

/// Names the sections of a loop, such as "[effect_a] and [effect_b]".
std::string sections_text(const Ruleset& rules, const std::vector<OutcomeId>& outcomes);

/// Fired events, waiting to become outcomes. The engine decides and the caller acts:
///
///   events.fire(world, Event::hut, world.context(unit));
///   while (const Delivery* delivery = events.next(world)) {
///     if (delivery->status == Delivery::Status::to_apply && !apply(*delivery)) {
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

  /// What a Fire_Event of its effects fires belongs to the same round.
  void fire(const World& world, EventId event, const Context& context, const Round& round = {});
  void fire(const World& world, Event event, const Context& context, const Round& round = {}) {
    fire(world, id_of(event), context, round);
  }
  /// For firing the event for many cities. Empty if no rule could tell it from the present.
  Round begin_round(const World& world, Event event) const;
  /// Queues one outcome by itself, as a discovery's `apply:` does.
  void post(OutcomeId outcome, const Context& context, const Round& round = {});

  /// Null once the queue is empty. Valid until the next call of next(); fire() leaves it alone.
  /// Asking for the next counts the last as applied, unless impossible() was called.
  const Delivery* next(World& world);
  /// The last delivery could not be applied: its `otherwise`, if it has one, comes next.
  void impossible();
  bool empty() const;
  /// That of the last delivery, until the queue is found empty. Otherwise nothing.
  OutcomeId outcome_under_way() const { return running_ ? delivery_.outcome : OutcomeId(); }
  std::size_t waiting_count() const { return waiting_.size(); }

  /// The outcomes that drove the chains which have passed the limit, and been dropped, since the
  /// last call. Empty only if there was none.
  std::vector<OutcomeId> take_runaway();

  /// Makes every die show so many hundredths, from 0 to 99; or roll again.
  void fix_dice(std::optional<int> hundredths) { fixed_roll_ = hundredths; }
  std::int64_t times_fired(EventId event) const { return event_counts_[event]; }
  /// How often it passed its requirements and its roll, whether or not its outcome was possible.
  std::int64_t times_fired(EventEffectId effect) const { return effect_counts_[effect]; }
  /// How often it passed its requirements and failed its roll. For messages only, so not saved.
  std::int64_t rolls_lost(EventEffectId effect) const { return rolls_lost_[effect]; }
  /// How often Discovery_Gained has fired about it.
  std::int64_t times_gained(DiscoveryId discovery) const { return discovery_counts_[discovery]; }

  std::int64_t times_posted() const { return posted_count_; }
  /// With the seed, these counts settle all rolls to come: set them to go on from another queue.
  void set_times_fired(EventId event, std::int64_t count) { event_counts_[event] = count; }
  void set_times_posted(std::int64_t count) { posted_count_ = count; }

  /// Whether what a file has put into `fields` is safe to go on from under these rules.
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
  struct Waiting {
    EventId event;
    OutcomeId outcome;
    Context context;
    /// How many came before it: of this event, or of all posted outcomes.
    std::int64_t serial = 0;
    std::size_t chain = 0;
    Round round;
  };
  /// All that follows from one event that the caller fired unprompted.
  struct Chain {
    /// Not counting that one.
    int firings = 0;
    /// The outcomes under way as events were fired, once the chain is near the limit.
    std::vector<OutcomeId> suspects;

    bool is_dropped() const { return firings > limits::chained_firings; }
  };

  void enqueue(Waiting waiting);
  bool admit_to_chain();
  void start(const World& world);
  bool roll_passes(const RandomRange& range) const;
  const Delivery* deliver(World& world, OutcomeId outcome, EventEffectId effect);
  Delivery::Status apply_own(World& world, const Outcome& outcome);

  std::uint64_t seed_;
  std::optional<int> fixed_roll_;
  IdVector<EventId, std::int64_t> event_counts_;
  IdVector<EventEffectId, std::int64_t> effect_counts_;
  IdVector<EventEffectId, std::int64_t> rolls_lost_;
  IdVector<DiscoveryId, std::int64_t> discovery_counts_;
  std::int64_t posted_count_ = 0;

  // Hashes of names, so that an edit of the rules moves no other rule's rolls.
  IdVector<EventId, std::uint64_t> event_keys_;
  IdVector<DieId, std::uint64_t> die_keys_;
  IdVector<OutcomeId, std::uint64_t> outcome_keys_;
  IdVector<EventId, std::uint8_t> reads_neighbours_;

  std::deque<Waiting> waiting_;
  std::vector<Chain> chains_;
  std::vector<OutcomeId> runaway_;

  // The firing under way.
  std::optional<Waiting> running_;
  std::vector<EventEffectId> passed_;
  std::size_t delivered_ = 0;
  Delivery delivery_;
  bool refused_ = false;
};

/// The exact chance, from 0 to 1, that the effect would fire if its event did now.
double chance_to_fire(const World& world, EventEffectId effect, const Context& context);

}  // namespace civrules
