#pragma once

#include <cstdint>
#include <limits>

#include "ai/computer_player.hpp"
#include "ai/lore.hpp"

namespace civrules::ai {

/// One player's means for one turn: what it sees, and its ways to give orders.
///
/// Any command may cost a unit its life, so each helper that takes a unit says whether it worked,
/// and callers ask is_ready() before they go on with it.
class Seat {
 public:
  Seat(const game::View& seen, const Lore& known, const Submit& submit)
      : view(seen), rules(seen.rules()), lore(known), submit_(submit) {}

  const game::View& view;
  const Ruleset& rules;
  const Lore& lore;

  int turn() const { return view.date().turn; }
  /// True once in so many turns, at a different time for each id, which spreads slow reviews out.
  bool is_due(auto id, int period) const { return (turn() + id.value()) % period == 0; }
  /// A number below `n` that depends on nothing but the player and `key`.
  int whim(std::uint64_t key, int n) const;
  int distance(TileId from, TileId to) const { return view.grid().step_distance(from, to); }
  /// At war, and past the first days of an acquaintance in which a peace may yet be signed.
  bool is_foe(PlayerId other) const;
  /// The player's own city there, or nothing.
  CityId own_city_at(TileId tile) const;

  const Lore::UnitLore& lore_of(UnitId unit) const { return lore.units[view.unit(unit).type]; }
  TileId tile_of(UnitId unit) const { return view.unit(unit).tile; }
  /// It still exists, and has moves left.
  bool is_ready(UnitId unit) const { return view.owns(unit) && view.unit(unit).moves > 0; }
  bool has_order(UnitId unit) const { return view.data(unit).order != game::StandingOrder::none; }
  /// Whether to think about the unit: at once if it is idle, and once a period if it is resting.
  bool wants_thought(UnitId unit, int period) const;
  /// An automated worker that has found nothing to do.
  bool is_out_of_work(UnitId unit) const {
    return view.data(unit).order == game::StandingOrder::work &&
           view.unit(unit).activity == Activity::sentry;
  }
  bool can_fortify(UnitId unit) const { return civrules::can_fortify(rules, view.unit(unit).type); }
  /// Where it has been sent, or nothing.
  TileId destination(UnitId unit) const;

  /// Whether a unit of the type might get there in so many turns, for all that is known.
  bool has_way(UnitTypeId type, TileId from, TileId to, int turns) const;

  bool give(const game::Command& command) const { return !view.ending() && submit_(command); }
  /// False if it is there already, or no way is known.
  bool send(UnitId unit, TileId to) const;
  bool act(UnitId unit, Action action, const TargetChoice& target = {}) const;
  /// False if nothing is left to explore.
  bool explore(UnitId unit) const;
  /// Fortifies, or else stands sentry.
  void dig_in(UnitId unit) const;
  void stand_by(UnitId unit) const;
  /// Into a city's shields if it stands in one.
  bool dismiss(UnitId unit) const;

 private:
  const Submit& submit_;
};

/// Keeps the choice with the highest score above a floor; of equals, the first.
template <class Choice>
struct Best {
  double score = std::numeric_limits<double>::lowest();
  Choice choice{};

  void offer(const Choice& candidate, double its_score) {
    if (its_score > score) {
      score = its_score;
      choice = candidate;
    }
  }
};

}  // namespace civrules::ai
