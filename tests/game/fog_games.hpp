#pragma once

#include <memory>

#include "game/game.hpp"

/// The player whose knowledge is tested. It has an embassy with player 1 alone.
inline constexpr civrules::PlayerId viewer{0};

/// An atom of every type of requirement at every range, with random values.
std::vector<civrules::Condition> every_requirement(const civrules::Ruleset& rules,
                                                   civrules::RandomStream& random);

/// Our own ruleset, with stealth, short sight and every action added, and with every type of
/// requirement in its combat bonuses, enablers, prices and terrain work. With `varies_yields` they
/// are in the yields of tiles too, and so in the figures of the viewer's own cities.
std::shared_ptr<const civrules::Ruleset> foggy_rules(civrules::RandomStream& random,
                                                     bool varies_yields);

/// Five players crowded together, on a map that the viewer partly sees, partly remembers as it
/// still is, and partly does not know.
civrules::game::Game foggy_game(const std::shared_ptr<const civrules::Ruleset>& rules,
                                civrules::RandomStream& random);

/// A random one of the ids of a catalog or a table.
auto any_of_the(const auto& things, civrules::RandomStream& random) {
  return random.pick(civrules::copy_of(things.ids()));
}
