#pragma once

#include <cstdint>
#include <optional>

#include "ai/assessment/ruleset_analysis.hpp"
#include "ai/computer_player.hpp"
#include "ai/skill.hpp"
#include "ai/strategy.hpp"

namespace civrules::ai {

/// The player whose turn is being played: its view of the game, and helpers that submit its
/// commands.
///
/// Any command may destroy a unit, so callers check is_ready() before they use the unit again.
class ActingPlayer {
 public:
  ActingPlayer(const game::View& seen, const RulesetAnalysis& analysed,
               const SubmitCommand& callback)
      : view(seen),
        rules(seen.rules()),
        analysis(analysed),
        skill(skill_of(seen.player().ai)),
        submit_(callback) {}

  const game::View& view;
  const Ruleset& rules;
  const RulesetAnalysis& analysis;
  const Skill& skill;

  /// Worked out on first use, and kept for the rest of the turn.
  const Strategy& strategy() const { return strategy_ ? *strategy_ : strategy_.emplace(*this); }
  int turn() const { return view.date().turn; }
  /// True once every `period` turns, in a different turn for each id, to spread out slow reviews.
  bool is_due(auto id, int period) const { return (turn() + id.value()) % period == 0; }
  /// A pseudo-random number below `n` that depends only on the player and `key`.
  int stable_random(std::uint64_t key, int n) const;
  /// The factor, near 1, by which the player misjudges the worth of the thing with this key.
  double misjudgement(std::uint64_t key) const;
  int distance(TileId from, TileId to) const { return view.grid().step_distance(from, to); }
  /// Whether the player is at war with `other`. The first turns after contact do not count, since a
  /// peace may yet be signed.
  bool is_foe(PlayerId other) const;
  /// Whether the player is at war with `other`, or means to be.
  bool is_target(PlayerId other) const { return is_foe(other) || strategy().is_victim(other); }
  /// The player's own city there, or nothing.
  CityId own_city_at(TileId tile) const;

  const UnitProfile& profile_of(UnitId unit) const { return analysis.units[view.unit(unit).type]; }
  TileId tile_of(UnitId unit) const { return view.unit(unit).tile; }
  /// Whether the player still has the unit, and it has moves left.
  bool is_ready(UnitId unit) const { return view.owns(unit) && view.unit(unit).moves > 0; }
  /// The share of its hit points that the unit has left.
  double health_of(UnitId unit) const {
    return static_cast<double>(view.unit(unit).hit_points) / view.type_of(unit).hit_points;
  }
  bool has_order(UnitId unit) const { return view.data(unit).order != game::StandingOrder::none; }
  /// Whether a ready unit without a standing order needs a decision: at once if it is idle, and
  /// otherwise once every `period` turns.
  bool needs_review(UnitId unit, int period) const;
  /// Whether the unit is an automated worker that has found nothing to do.
  bool is_out_of_work(UnitId unit) const {
    return view.data(unit).order == game::StandingOrder::work &&
           view.unit(unit).activity == Activity::sentry;
  }
  bool can_fortify(UnitId unit) const { return civrules::can_fortify(rules, view.unit(unit).type); }
  /// Whether the known tile's ground lets a unit of the type attack what stands there.
  bool can_attack_on(UnitTypeId type, TileId tile) const;
  /// The end of the unit's goto path, if it has one.
  TileId destination(UnitId unit) const;

  /// As View::may_hold(), but it also works out the Formula rows that read only the player's own.
  bool may_hold(const Condition& condition, const Context& context) const;

  /// Whether a unit of the type might get there within `turns`. Unknown tiles count as passable,
  /// and zones of control are ignored.
  bool has_path(UnitTypeId type, TileId from, TileId to, int turns) const;

  /// False if the command is refused, or the game has ended.
  bool submit(const game::Command& command) const { return !view.ending() && submit_(command); }
  /// Gives a goto order. False if the unit is there already, or no path is known.
  bool send(UnitId unit, TileId to) const;
  bool act(UnitId unit, Action action, const ActionTargetChoice& target = {}) const;
  /// Sets the unit to explore. False if nothing is left to explore.
  bool explore(UnitId unit) const;
  /// A unit that cannot fortify stands sentry instead.
  void fortify(UnitId unit) const;
  void stand_sentry(UnitId unit) const;
  /// In one of the player's cities, the unit is recycled into shields if it can be.
  bool disband(UnitId unit) const;

 private:
  const SubmitCommand& submit_;
  mutable std::optional<Strategy> strategy_;
};

}  // namespace civrules::ai
