#pragma once

#include <cstdint>

#include "engine/context.hpp"
#include "rules/condition.hpp"
#include "rules/effect_type.hpp"

// The plain walk of the condition tree. It defines what every rule means: the compiled path calls
// it for single terms, and tests hold the two to the same answers.

namespace civrules {

class World;

/// `maybe` mostly means that the context lacks a part that the requirement needs.
enum class Truth : std::uint8_t { no, maybe, yes };

Truth evaluate(const World& world, const Requirement& requirement, const Context& context);
Truth evaluate(const World& world, const Condition& condition, const Context& context);

inline bool holds(const World& world, const Condition& condition, const Context& context) {
  return evaluate(world, condition, context) == Truth::yes;
}
inline bool may_hold(const World& world, const Condition& condition, const Context& context) {
  return evaluate(world, condition, context) != Truth::no;
}

/// For this player and city, either of which may be nothing, whoever owns the building.
bool is_obsolete(const World& world, BuildingId building, PlayerId player, CityId city);

/// What the effect adds where it holds: its value, scaled by the player's multiplier if it has one.
int contribution(const World& world, const Effect& effect, PlayerId player);
/// The same as World::effect(), by walking every effect.
int walk_effects(const World& world, EffectType type, const Context& context);
/// These two do not wrap at 32 bits, as Freeciv's figures and World::effect() do. They are whole
/// numbers, but with a multiplier even 64 bits would be too few.
double exact_contribution(const World& world, const Effect& effect, PlayerId player);
double exact_effect(const World& world, EffectType type, const Context& context);
/// World::effect() where that cannot wrap, and otherwise the exact total, as far as 64 bits hold
/// it.
std::int64_t effect_total(const World& world, EffectType type, const Context& context);
/// What the building would bring the city: the effects that name it, with their other requirements
/// tested. One that needs the building to be absent counts against it.
int building_effect(const World& world, EffectType type, CityId city, BuildingId building);

}  // namespace civrules
