#pragma once

#include <algorithm>

#include "engine/conditions/evaluate.hpp"
#include "engine/world.hpp"
#include "rules/conditions/definition_tests.hpp"

// The files of this folder give each kind of requirement its meaning. Only evaluate_atom.cpp
// includes them.

namespace civrules::atoms {

/// A requirement with the world and the context in which it is being tested: an atom, or leaf, of a
/// condition tree. Its range stands for a set of players, cities or tiles, and the answer is yes if
/// any of them passes. Each `some_*` takes that test, as a function of an atom and one member.
struct RequirementInContext {
  const World& world;
  const Requirement& requirement;
  const Context& context;

  const Ruleset& rules() const { return world.rules(); }
  /// The same atom in the world that neighbours are read from: during an `EventRoundSnapshot`, the
  /// copy made at its start.
  RequirementInContext for_neighbours() const {
    return {context.round_start != nullptr ? *context.round_start : world, requirement, context};
  }
  Range range() const { return requirement.range; }
  int number() const { return requirement.value; }
  template <class Key>
  Key named() const {
    return requirement.as<Key>();
  }
  /// Whether the amount passes the comparison of a requirement such as "visits >= 3".
  bool passes(std::int64_t amount) const {
    return compare(amount, requirement.comparison, requirement.threshold);
  }

  /// Whether a part of the context is the thing that the requirement names. Maybe if it is empty.
  template <class Part>
  Truth is_named(Part part) const {
    if (!part) {
      return Truth::maybe;
    }
    if constexpr (requires { *part; }) {
      return truth_of(*part == named<typename Part::value_type>());
    } else {
      return truth_of(part == named<Part>());
    }
  }
  /// Whether the event is about the thing that the requirement names.
  Truth is_topic() const {
    return context.topic.kind == requirement.kind ? truth_of(context.topic.value == number())
                                                  : Truth::maybe;
  }

  /// Tests `subject`; or, at Team, Alliance and World, the living players in that range of it.
  Truth some_player_around(PlayerId subject, auto test) const {
    if (!subject) {
      return Truth::maybe;
    }
    if (range() <= Range::player) {
      return truth_of(test(*this, subject));
    }
    return truth_of(std::ranges::any_of(world.players(), [&](PlayerId other) {
      const bool in_range =
          range() == Range::world || (range() == Range::team ? world.on_same_team(subject, other)
                                                             : world.allied(subject, other));
      return in_range && world.player(other).alive && test(*this, other);
    }));
  }
  Truth some_player(auto test) const { return some_player_around(context.player, test); }
  /// As `some_player`, but at World it needs no player in the context and tests the dead too.
  Truth some_player_alive_or_dead(auto test) const {
    if (range() != Range::world) {
      return some_player(test);
    }
    return truth_of(
        std::ranges::any_of(world.players(), [&](PlayerId other) { return test(*this, other); }));
  }

  /// Tests the cities in range: the context's, with its trade partners at Traderoute, or all those
  /// of the player or the world.
  Truth some_city(auto test) const {
    const auto passing = [&](CityId city) { return test(*this, city); };
    if (range() == Range::world) {
      return truth_of(std::ranges::any_of(world.cities(), passing));
    }
    if (range() == Range::player) {
      return context.player
                 ? truth_of(std::ranges::any_of(world.player(context.player).cities, passing))
                 : Truth::maybe;
    }
    if (!context.city) {
      return Truth::maybe;
    }
    return truth_of(passing(context.city) ||
                    (range() == Range::trade_route && some_trade_partner(test)));
  }
  bool some_trade_partner(auto test) const {
    const RequirementInContext there = for_neighbours();
    return std::ranges::any_of(there.world.city(context.city).routes,
                               [&](const TradeRoute& route) { return test(there, route.partner); });
  }

  /// Tests the tiles in range: the context's and its neighbours, or from City up those within the
  /// radius of each city in range.
  Truth some_tile(auto test) const {
    if (range() >= Range::city) {
      const RequirementInContext there = for_neighbours();
      return some_city([&](const RequirementInContext& self, CityId id) {
        const City& city = self.world.city(id);
        return city.tile &&
               std::ranges::any_of(
                   world.grid().within_squared(city.tile, city.radius_sq),
                   [&](TileId tile) { return test(tile == city.tile ? self : there, tile); });
      });
    }
    if (!context.tile) {
      return Truth::maybe;
    }
    return truth_of(test(*this, context.tile) || count_neighbours(test) > 0);
  }
  /// How many neighbours of the context's tile are in range and pass.
  int count_neighbours(auto test) const {
    if (range() < Range::cardinal) {
      return 0;
    }
    unsigned in_range =
        range() == Range::adjacent ? ~0U : world.grid().edge_neighbours(context.tile);
    const RequirementInContext there = for_neighbours();
    int count = 0;
    for (const TileId near : world.grid().neighbours(context.tile)) {
      count += (in_range & 1U) != 0 && test(there, near) ? 1 : 0;
      in_range >>= 1U;
    }
    return count;
  }
};

}  // namespace civrules::atoms
