#pragma once

#include <memory>
#include <span>

#include "game/view.hpp"

namespace civrules::ai {

struct Lore;

/// Tells a person what a computer player would choose in their place. It gives no commands.
class Adviser {
 public:
  /// For any view of a game with the same rules.
  explicit Adviser(const game::View& view);

  /// Where the unit had best found a city, away from the `claimed` sites. May be nothing.
  TileId site(const game::View& view, UnitId founder, std::span<const TileId> claimed) const;
  /// May be nothing.
  BuildItem product(const game::View& view, CityId city) const;
  /// One that can be researched now. May be nothing.
  TechId tech(const game::View& view) const;

 private:
  std::shared_ptr<const Lore> lore_;
};

}  // namespace civrules::ai
