#pragma once

#include <vector>

#include "author/simulate/study_records.hpp"
#include "game/game.hpp"

namespace civrules::author {

/// Counts by turn the techs that are learnt, the units and buildings that are built, and the
/// governments that are held. It leaves out what the rules let nobody research or finish.
class BalanceCounter {
 public:
  /// What the players have at this call is not counted.
  explicit BalanceCounter(const game::Game& game);

  /// Call this after each turn.
  void note_turn(int turn_played);
  std::vector<SimulatedGameRecord::OccurrenceCount> finish();

 private:
  using Count = SimulatedGameRecord::OccurrenceCount;

  const game::Game& game_;
  IdVector<TechId, Count> techs_;
  IdVector<UnitTypeId, Count> units_;
  IdVector<BuildingId, Count> buildings_;
  IdVector<GovernmentId, Count> governments_;

  // These are as of the last call.
  IdVector<PlayerId, TechSet> known_;
  IdVector<UnitTypeId, std::int64_t> units_built_;
  IdVector<BuildingId, std::int64_t> buildings_built_;
};

/// Gives "file:line" without the folder, which may differ from one machine to the next.
std::string place_of(const Ruleset& rules, Span span);

}  // namespace civrules::author
