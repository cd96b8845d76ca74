#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/events/choices.hpp"
#include "engine/events/message.hpp"
#include "host/facts/fact_table.hpp"
#include "host/facts/facts_read.hpp"
#include "host/host_outcome.hpp"

namespace civrules::host {

/// A `World` with its event queue, addressed by the host's own ids and by names. Nothing that a
/// host passes in is trusted: a call either succeeds or throws a `HostError`. Queries are in
/// questions.hpp, formulas.hpp, legality.hpp and facts/fact_reading.hpp.
///
/// src/capi/civrules.h is the manual of these operations.
class HostWorld {
 public:
  static constexpr std::size_t most_cities = 250'000;
  static constexpr std::size_t most_units = 250'000;
  static constexpr std::size_t most_waiting_events = 1'000'000;

  HostWorld(std::shared_ptr<const HostRules> host_rules, std::uint64_t seed);
  /// It cannot be copied or moved, because each `PreparedContext` points into it.
  HostWorld(const HostWorld&) = delete;
  HostWorld& operator=(const HostWorld&) = delete;

  const HostState& state() const { return state_; }

  /// `topology` has a bit for each `TopologyFlag`.
  void make_map(std::int64_t width, std::int64_t height, std::int64_t topology,
                std::string_view terrain);
  void add_player(HostId player);
  void add_city(HostId city, HostId owner);
  void add_unit(HostId unit, HostId owner, std::string_view type);
  /// Removes the player's cities and units too.
  void remove_player(HostId player);
  void remove_city(HostId city);
  void remove_unit(HostId unit);

  void set(const HostFact& host_fact);
  std::vector<FactRead> facts_read() const;

  void fire(std::string_view event, const HostContext& host_context);
  /// Takes the next outcome. Returns nothing once the queue is empty, but first throws once if a
  /// runaway chain of events was dropped.
  std::optional<HostOutcome> next_outcome();
  /// Says that the last outcome cannot be applied, so that its `otherwise` comes next.
  void impossible();
  /// The last outcome's message. `value` replaces `{value}`, unless it is empty.
  std::string message(std::string_view value = {}) const;

  /// The player's open choices, oldest first.
  std::vector<OfferedChoice> choices(HostId player) const;
  /// Answers an open choice, or lets it take its default if `option` is empty. The queue must be
  /// empty.
  void choose(std::int64_t number, std::string_view option);

  void expire_variables();
  /// With 0, as many days pass as the ruleset has in a turn.
  void advance_discoveries(std::int64_t days);
  void inherit_discoveries(HostId city);

  // These three need the queue to be empty.
  std::string save() const;
  /// Returns how many entries were dropped because the rules lack their names.
  int restore(std::string_view blob);
  void use_rules(std::shared_ptr<const HostRules> host_rules);

 private:
  bool was_set(std::string_view fact, const std::string& name) const;
  PlaceholderValues names_in(const Context& context) const;
  EventRoundSnapshot round_for(CityId city);
  void end_round();
  void forget(CityId city);
  void forget(UnitId unit);
  void release_ids();
  void require_outcome() const;
  void require_empty_queue() const;

  HostState state_;
  /// For each row of the table of facts, the settings or quantities that the host has set. For any
  /// other fact, one empty name marks that it has been set.
  std::vector<std::set<std::string>> was_set_;
  /// The last outcome taken, until the next is asked for.
  const QueuedOutcome* queued_ = nullptr;
  PlaceholderValues words_;

  // The round of City_Turn under way, if the rules need one: its turn, and the cities so far.
  EventRoundSnapshot round_;
  int round_turn_ = 0;
  std::set<HostId> round_cities_;
};

}  // namespace civrules::host
