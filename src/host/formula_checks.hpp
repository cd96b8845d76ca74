#pragma once

#include <string_view>

#include "host/host_state.hpp"

namespace civrules::host {

/// Checks that a host's facts are fit for a formula. The formulas trust their facts, since our own
/// game keeps them consistent; a host may have stated anything, or nothing. Each method throws if
/// the check fails. The facts that effects read are checked by HostState::require_facts().
class FormulaChecks {
 public:
  /// Checks that the rules are a whole ruleset. `question` begins the errors, as in "a step".
  FormulaChecks(const HostState& state, std::string_view question);

  void stated(const Needs& needs, const Context& context) const {
    state_.require(needs, context, question_);
  }
  void stated(RequiredFacts facts, auto id) const {
    state_.require(facts, state_.world.context(id), question_);
  }
  /// There is a map, and every city is on it.
  void map() const;
  /// There is a map, and this city is on it.
  void on_map(CityId id) const;
  /// The unit is on the map with its transport and cargo, and has a valid rank and hit points.
  void unit(UnitId id) const;
  void units_on(TileId tile) const;
  /// All that the city's output and mood read.
  void city(CityId id) const;
  /// All that the cost of the player's techs reads.
  void research(PlayerId id) const;

 private:
  void has_map() const;
  void placed(UnitId id) const;
  void placed_with_cargo(UnitId id) const;
  void citizens(CityId id) const;

  const HostState& state_;
  std::string_view question_;
};

}  // namespace civrules::host
