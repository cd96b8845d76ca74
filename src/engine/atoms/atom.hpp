#pragma once

#include <algorithm>

#include "engine/evaluate.hpp"
#include "engine/world.hpp"

// The files of this folder give each kind of requirement its meaning. Only evaluate_atom.cpp
// includes them.

namespace civrules::atoms {

constexpr Truth truth(bool holds) {
  return holds ? Truth::yes : Truth::no;
}

/// One requirement being tested. A range names a set of players, cities or tiles, and the test is
/// yes when some member passes: each `some_*` takes a function of this atom and a member.
struct Atom {
  const World& world;
  const Requirement& requirement;
  const Context& context;

  const Ruleset& rules() const { return world.rules(); }
  /// The same test on the world in which it is to look at neighbours.
  Atom around() const {
    return {context.round_start != nullptr ? *context.round_start : world, requirement, context};
  }
  Range range() const { return requirement.range; }
  int number() const { return requirement.value; }
  template <class Key>
  Key named() const {
    return requirement.as<Key>();
  }
  bool passes(std::int64_t amount) const {
    return compare(amount, requirement.comparison, requirement.threshold);
  }

  /// Whether a part of the context is the thing named; maybe if the part is empty.
  template <class Part>
  Truth is_named(Part part) const {
    if (!part) {
      return Truth::maybe;
    }
    if constexpr (requires { *part; }) {
      return truth(*part == named<typename Part::value_type>());
    } else {
      return truth(part == named<Part>());
    }
  }
  Truth is_topic() const {
    return context.topic.kind == requirement.kind ? truth(context.topic.value == number())
                                                  : Truth::maybe;
  }

  /// Of the living players around `subject`.
  Truth some_player_around(PlayerId subject, auto test) const {
    if (!subject) {
      return Truth::maybe;
    }
    if (range() <= Range::player) {
      return truth(test(*this, subject));
    }
    return truth(std::ranges::any_of(world.players(), [&](PlayerId other) {
      const bool in_range =
          range() == Range::world || (range() == Range::team ? world.on_same_team(subject, other)
                                                             : world.allied(subject, other));
      return in_range && world.player(other).alive && test(*this, other);
    }));
  }
  Truth some_player(auto test) const { return some_player_around(context.player, test); }
  /// The same, but World needs no player and takes in the dead.
  Truth some_player_ever(auto test) const {
    if (range() != Range::world) {
      return some_player(test);
    }
    return truth(
        std::ranges::any_of(world.players(), [&](PlayerId other) { return test(*this, other); }));
  }

  Truth some_city(auto test) const {
    const auto passing = [&](CityId city) { return test(*this, city); };
    if (range() == Range::world) {
      return truth(std::ranges::any_of(world.cities(), passing));
    }
    if (range() == Range::player) {
      return context.player
                 ? truth(std::ranges::any_of(world.player(context.player).cities, passing))
                 : Truth::maybe;
    }
    if (!context.city) {
      return Truth::maybe;
    }
    return truth(passing(context.city) || (range() == Range::trade_route && some_partner(test)));
  }
  bool some_partner(auto test) const {
    const Atom there = around();
    return std::ranges::any_of(there.world.city(context.city).routes,
                               [&](const TradeRoute& route) { return test(there, route.partner); });
  }

  Truth some_tile(auto test) const {
    if (range() >= Range::city) {
      const Atom there = around();
      return some_city([&](const Atom& self, CityId id) {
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
    return truth(test(*this, context.tile) || count_neighbours(test) > 0);
  }
  /// Of the context's tile, those in range that pass.
  int count_neighbours(auto test) const {
    if (range() < Range::cardinal) {
      return 0;
    }
    unsigned in_range =
        range() == Range::adjacent ? ~0U : world.grid().edge_neighbours(context.tile);
    const Atom there = around();
    int count = 0;
    for (const TileId near : world.grid().neighbours(context.tile)) {
      count += (in_range & 1U) != 0 && test(there, near) ? 1 : 0;
      in_range >>= 1U;
    }
    return count;
  }
};

}  // namespace civrules::atoms
