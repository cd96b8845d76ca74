#pragma once

#include "engine/atoms/requirement_in_context.hpp"
#include "engine/map/native_tiles.hpp"

namespace civrules::atoms {

/// At Local, tests the context's unit type; at other ranges, those of the units on the tiles.
template <DefinitionTest<UnitTypeId> test>
Truth some_unit_type(const RequirementInContext& atom) {
  if (atom.range() == Range::local) {
    const UnitTypeId type = unit_type_in(atom.world, atom.context);
    return type ? truth_of(test(atom.rules(), atom.requirement, type)) : Truth::maybe;
  }
  return atom.some_tile([](const RequirementInContext& self, TileId tile) {
    return std::ranges::any_of(self.world.tile(tile).units, [&](UnitId id) {
      return test(self.rules(), self.requirement, self.world.unit(id).type);
    });
  });
}

/// The states that concern a tile are about the unit's own tile, not the context's.
inline Truth unit_state(const RequirementInContext& atom) {
  if (!atom.context.unit) {
    return Truth::maybe;
  }
  const World& world = atom.world;
  const Unit& unit = world.unit(atom.context.unit);
  const UnitClassId unit_class = atom.rules().unit_types[unit.type].unit_class;
  const auto on_map = [&](auto test) { return unit.tile ? truth_of(test()) : Truth::maybe; };
  switch (atom.named<UnitState>()) {
    case UnitState::transported: return truth_of(static_cast<bool>(unit.transport));
    case UnitState::transporting: return truth_of(!unit.cargo.empty());
    case UnitState::has_home_city: return truth_of(static_cast<bool>(unit.home));
    case UnitState::moved_this_turn: return truth_of(unit.moved);
    case UnitState::on_domestic_tile:
      return on_map([&] { return world.tile(unit.tile).owner == unit.owner; });
    case UnitState::on_native_tile:
      return on_map([&] { return is_native(world, unit_class, unit.tile); });
    case UnitState::on_livable_tile:
      return on_map([&] { return can_exist_at(world, unit.type, unit.tile); });
    case UnitState::in_native_extra:
      return on_map([&] { return has_native_base(world, unit_class, unit.tile); });
  }
  return Truth::maybe;
}

inline Truth unit_has_at_least(const RequirementInContext& atom, int UnitDetails::*member) {
  return atom.context.unit ? truth_of(atom.world.unit(atom.context.unit).*member >= atom.number())
                           : Truth::maybe;
}

inline Truth turns_since(const RequirementInContext& atom, int UnitDetails::*turn) {
  const UnitId id = atom.context.unit;
  return id ? truth_of(atom.world.date().turn - atom.world.unit(id).*turn >= atom.number())
            : Truth::maybe;
}

inline Truth age(const RequirementInContext& atom) {
  if (atom.range() == Range::local) {
    return turns_since(atom, &UnitDetails::turn_born);
  }
  if (atom.range() == Range::city) {
    return atom.some_city([](const RequirementInContext& self, CityId id) {
      return self.world.date().turn - self.world.city(id).turn_founded >= self.number();
    });
  }
  return atom.some_player([](const RequirementInContext& self, PlayerId id) {
    return self.world.player(id).turns_alive >= self.number();
  });
}

inline Truth activity(const RequirementInContext& atom) {
  if (!atom.context.unit) {
    return atom.is_named(atom.context.activity);
  }
  const Activity doing = atom.world.unit(atom.context.unit).activity;
  const bool counts_as_idle =
      !atom.rules().semantics.exact_activity &&
      (doing == Activity::sentry || doing == Activity::go_to || doing == Activity::explore);
  return truth_of((counts_as_idle ? Activity::idle : doing) == atom.named<Activity>());
}

}  // namespace civrules::atoms
