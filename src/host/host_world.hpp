#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/message.hpp"
#include "host/fact_table.hpp"
#include "host/facts_read.hpp"
#include "host/order.hpp"

namespace civrules::host {

/// A world in a host's terms: its own ids, and names. Nothing that a host passes in is trusted: a
/// call either does what is asked, or throws an `Error`. To ask things of it, see questions.hpp.
///
/// src/capi/civrules.h is the manual of these operations.
class HostWorld {
 public:
  static constexpr std::size_t most_cities = 250'000;
  static constexpr std::size_t most_units = 250'000;
  static constexpr std::size_t most_waiting_events = 1'000'000;

  HostWorld(std::shared_ptr<const Rulebook> book, std::uint64_t seed);
  /// `Prepared` situations point into it.
  HostWorld(const HostWorld&) = delete;
  HostWorld& operator=(const HostWorld&) = delete;

  const State& state() const { return state_; }

  /// `topology` has a bit for each `TopologyFlag`.
  void make_map(std::int64_t width, std::int64_t height, std::int64_t topology,
                std::string_view terrain);
  void add_player(HostId player);
  void add_city(HostId city, HostId owner);
  void add_unit(HostId unit, HostId owner, std::string_view type);
  /// Its cities and units go with it.
  void remove_player(HostId player);
  void remove_city(HostId city);
  void remove_unit(HostId unit);

  void set(const Statement& statement);
  /// Of the facts that the engine changes itself.
  std::int64_t get(std::string_view fact, HostId subject, std::string_view name) const;
  std::vector<FactRead> facts_read() const;

  void fire(std::string_view event, const Situation& situation);
  /// Nothing once the queue is empty; but then it throws, once, if it has had to drop a chain.
  std::optional<Order> next_order();
  /// These two are about the last order. `value` stands for `{value}`, unless it is empty.
  void impossible();
  std::string message(std::string_view value = {}) const;

  void expire_variables();
  /// 0 for the ruleset's days a turn.
  void advance_discoveries(std::int64_t days);
  void inherit_discoveries(HostId city);

  // These three need the queue to be empty.
  std::string save() const;
  /// How many entries named what the rules lack.
  int restore(std::string_view blob);
  void use_rules(std::shared_ptr<const Rulebook> book);

 private:
  bool was_set(std::string_view fact, const std::string& name) const;
  Round round_for(CityId city);
  void end_round();
  void release_ids();
  void require_order() const;
  void require_empty_queue() const;

  State state_;
  /// By position in the table of facts: the settings or quantities set, or else an empty name.
  std::vector<std::set<std::string>> was_set_;
  /// Of the last order, until the next is asked for.
  const Delivery* delivery_ = nullptr;
  MessageWords words_;

  // The round of City_Turn under way, if the rules need one: its turn, and the cities so far.
  Round round_;
  int round_turn_ = 0;
  std::set<HostId> round_cities_;
};

}  // namespace civrules::host
