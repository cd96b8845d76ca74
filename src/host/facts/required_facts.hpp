#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/enum_array.hpp"
#include "rules/conditions/context_slots.hpp"

// The facts that have no default: a question that reads one is refused until the host states it.

namespace civrules::host {

/// The kind of thing that an id in a fact stands for. `cell` is one of the cells around a city that
/// is on no map.
enum class EntityKind : std::uint8_t { none, player, city, unit, tile, cell };

enum class RequiredFact : std::uint8_t {
  turn,
  year,
  fragment,
  /// What `{year}` shows: world.year_name, or else the year and its fragment. It is never stated
  /// itself.
  year_text,
  government,
  gold,
  bulbs,
  age,
  city_tile,
  /// Formulas need a tile, where a requirement is content to hear that there is none.
  city_on_map,
  size,
  food,
  shields,
  unit_tile,
  moves
};

}  // namespace civrules::host

template <>
inline constexpr auto civrules::names_of<civrules::host::RequiredFact> =
    name_list("world.turn", "world.year", "world.fragment", "world.year", "player.government",
              "player.gold", "player.bulbs", "player.age", "city.tile", "city.tile", "city.size",
              "city.food", "city.shields", "unit.tile", "unit.moves");

namespace civrules::host {

using RequiredFacts = BitSet<RequiredFact>;

inline constexpr RequiredFacts tile_facts{RequiredFact::city_tile, RequiredFact::unit_tile};

constexpr EntityKind subject_of(RequiredFact fact) {
  if (fact < RequiredFact::government) {
    return EntityKind::none;
  }
  if (fact < RequiredFact::city_tile) {
    return EntityKind::player;
  }
  return fact < RequiredFact::unit_tile ? EntityKind::city : EntityKind::unit;
}

/// What must be known before some rules can be evaluated.
struct Needs {
  /// Of the world, and of the context's player, city and unit.
  RequiredFacts of_context;
  /// Of every player, city or unit, as when a rule picks a target among them.
  RequiredFacts of_all;
  /// The parts of the context that the rules read.
  ContextSlots parts;

  /// The same needs, if the rules are evaluated for things other than the context's.
  Needs widened() const { return {of_context, (of_all | of_context) - tile_facts}; }
  Needs operator|(const Needs& other) const {
    return {of_context | other.of_context, of_all | other.of_all, parts | other.parts};
  }
  bool operator==(const Needs&) const = default;
};

/// Keeps track of the required facts that a host has yet to state. Things go by the index of their
/// id in the World. The world itself is the thing 0 of the kind `none`.
class UnstatedFacts {
 public:
  UnstatedFacts() { add(EntityKind::none, 0); }

  void add(EntityKind kind, std::size_t thing);
  void remove(EntityKind kind, std::size_t thing);
  /// Returns whether that is a change.
  bool set_stated(RequiredFact fact, std::size_t thing, bool is_stated);

  /// The facts that some thing lacks.
  RequiredFacts anywhere() const { return anywhere_; }
  bool lacks(RequiredFact fact, std::size_t thing) const {
    return unstated_[subject_of(fact)][thing].contains(fact);
  }
  /// The first thing that lacks the fact. There must be one.
  std::size_t first_without(RequiredFact fact) const;

 private:
  EnumArray<EntityKind, std::vector<RequiredFacts>, index_of(EntityKind::unit) + 1> unstated_;
  /// How many things lack each fact.
  EnumArray<RequiredFact, int, count_of<RequiredFact>> counts_;
  RequiredFacts anywhere_;
};

}  // namespace civrules::host
