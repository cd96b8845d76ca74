#pragma once

#include <cstdint>

#include "engine/context.hpp"
#include "rules/ruleset.hpp"

// Sums of effects, other than the cached sum of World::effect().

namespace civrules {

/// What the effect adds where it holds: its value, scaled by the player's multiplier if it has one.
int contribution(const World& world, const Effect& effect, PlayerId player);
/// The same total as World::effect(), found by evaluating every effect.
int walk_effects(const World& world, EffectType type, const Context& context);

// contribution() and the totals above wrap at 32 bits, as Freeciv's do. These two do not. They
// return whole numbers as doubles, since with a multiplier even 64 bits could overflow.
double exact_contribution(const World& world, const Effect& effect, PlayerId player);
double exact_effect(const World& world, EffectType type, const Context& context);

/// World::effect() for a type whose total cannot wrap. For any other, the exact total, clamped to
/// fit in 64 bits.
std::int64_t effect_total(const World& world, EffectType type, const Context& context);
/// What the building would add to the city's total: the sum of the effects that name it and whose
/// other requirements hold. An effect that needs the building to be absent is subtracted.
int building_effect(const World& world, EffectType type, CityId city, BuildingId building);

}  // namespace civrules
