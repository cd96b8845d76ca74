#pragma once

#include <span>
#include <utility>
#include <vector>

#include "ai/acting_player.hpp"

namespace civrules::ai {

/// What it would take to capture one foreign city. Its defenders are hidden, so they are taken to
/// be the best that its owner could build.
class SiegeEstimate {
 public:
  SiegeEstimate(const ActingPlayer& player, const KnownCity& city);

  TileId tile() const { return tile_; }
  /// How many defenders it is likely to hold now.
  double defenders() const { return defenders_; }
  /// How many an army should be able to beat before it sets out, since more will come meanwhile.
  double needed() const { return needed_; }

  /// The attacker's strength as a multiple of one defender's.
  double ratio(UnitTypeId type) const;
  double ratio(UnitId unit) const;
  /// How many defenders the attacker would beat in one turn, or what share of one.
  double kills(UnitTypeId type) const;
  double kills(UnitId unit) const;
  /// The same for all the units, once those that bombard have done so.
  double kills(std::span<const UnitId> units) const;
  /// The share of their hit points that the defenders would then have.
  double health_left(std::span<const UnitId> units) const;

 private:
  const ActingPlayer* player_;
  TileId tile_;
  Combatant defender_;
  double defenders_;
  double needed_ = 0;
  mutable std::vector<std::pair<UnitTypeId, double>> ratios_;
};

/// How many steps further away the city might as well be, for what it is and whose it is. Negative
/// for a prize.
double reluctance_to_attack(const ActingPlayer& player, const KnownCity& city);
/// The city that is best to attack from `from`, among those of foes and of the victim. Null if none
/// is within reach. Like any KnownCity of the view's, it is valid until the next command.
const KnownCity* best_target_city(const ActingPlayer& player, TileId from);

}  // namespace civrules::ai
