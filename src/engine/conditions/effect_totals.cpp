#include "engine/conditions/effect_totals.hpp"

#include <algorithm>
#include <cmath>

#include "engine/conditions/evaluate.hpp"
#include "engine/world.hpp"

namespace civrules {
namespace {

/// 1 if the effect needs the building, -1 if it needs its absence, and 0 if it does not hold or
/// does not name the building.
int building_sign(const World& world, const Effect& effect, const Context& context) {
  int sign = 0;
  for (const Condition* part : conjuncts(effect.condition)) {
    const ConditionLiteral row = as_literal(*part);
    const bool names_it = row.atom != nullptr &&
                          row.requirement().kind == RequirementKind::building &&
                          row.requirement().as<BuildingId>() == context.building;
    if (names_it) {
      sign = row.present ? 1 : -1;
    } else if (!holds(world, *part, context)) {
      return 0;
    }
  }
  return sign;
}

}  // namespace

int contribution(const World& world, const Effect& effect, PlayerId player) {
  if (!effect.multiplier) {
    return effect.value;
  }
  if (!player) {
    return 0;
  }
  const Multiplier& multiplier = world.rules().multipliers[effect.multiplier];
  const auto setting =
      static_cast<std::uint32_t>(world.player(player).multipliers[effect.multiplier]);
  // Unsigned, so that the product wraps at 32 bits as Freeciv's does.
  return static_cast<int>((setting + multiplier.offset) * multiplier.factor * effect.value) / 100;
}

int walk_effects(const World& world, EffectType type, const Context& context) {
  std::uint32_t total = 0;
  for (const Effect& effect : world.rules().effects) {
    if (effect.type == type && holds(world, effect.condition, context)) {
      total += contribution(world, effect, context.player);
    }
  }
  return static_cast<int>(total);
}

double exact_contribution(const World& world, const Effect& effect, PlayerId player) {
  if (!effect.multiplier || !player) {
    return contribution(world, effect, player);
  }
  const Multiplier& multiplier = world.rules().multipliers[effect.multiplier];
  const double setting = world.player(player).multipliers[effect.multiplier];
  return std::trunc((setting + multiplier.offset) * multiplier.factor * effect.value / 100);
}

double exact_effect(const World& world, EffectType type, const Context& context) {
  double total = 0;
  for (const EffectId id : world.effects_that_hold(type, context)) {
    total += exact_contribution(world, world.rules().effects[id], context.player);
  }
  return total;
}

std::int64_t effect_total(const World& world, EffectType type, const Context& context) {
  if (!world.may_wrap(type)) {
    return world.effect(type, context);
  }
  // This limit leaves room to add up a few such totals.
  constexpr double most = 0x1p60;
  return static_cast<std::int64_t>(std::clamp(exact_effect(world, type, context), -most, most));
}

int building_effect(const World& world, EffectType type, CityId city, BuildingId building) {
  const Context context{.player = world.city(city).owner, .city = city, .building = building};
  std::int64_t total = 0;
  for (const Effect& effect : world.rules().effects) {
    if (effect.type == type) {
      const std::int64_t value = contribution(world, effect, context.player);
      total += building_sign(world, effect, context) * value;
    }
  }
  // It wraps at 32 bits, as every total does.
  return static_cast<int>(total);
}

}  // namespace civrules
