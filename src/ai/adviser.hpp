#pragma once

#include <memory>
#include <span>

#include "game/view.hpp"

namespace civrules::ai {

struct RulesetAnalysis;

/// Tells a person what a computer player would choose in their place. It gives no commands.
class Adviser {
 public:
  /// The adviser can then be used with any view of a game that has the same rules.
  explicit Adviser(const game::View& view);

  /// The best site for the unit to found a city, away from the `claimed` sites. No tile if there is
  /// none.
  TileId site(const game::View& view, UnitId founder, std::span<const TileId> claimed) const;
  /// The best item for the city to build, if there is one.
  BuildItem product(const game::View& view, CityId city) const;
  /// The best tech that can be researched now, if there is one.
  TechId tech(const game::View& view) const;

 private:
  std::shared_ptr<const RulesetAnalysis> analysis_;
};

}  // namespace civrules::ai
