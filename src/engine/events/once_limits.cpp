#include "engine/events/once_limits.hpp"

#include <algorithm>

namespace civrules {

std::optional<VariableHolder> OnceLimits::holder(OnceScope scope, const Context& context) {
  switch (scope) {
    case OnceScope::city:
      return context.city ? std::optional(VariableHolder{.city = context.city}) : std::nullopt;
    case OnceScope::player:
      return context.player ? std::optional(VariableHolder{context.player}) : std::nullopt;
    case OnceScope::world: break;
  }
  return VariableHolder();
}

int OnceLimits::wait(EventEffectId effect, VariableHolder holder) const {
  const Waits& all = waits_[effect];
  if (holder.city) {
    return all.cities.contains(holder.city) ? all.cities[holder.city] : 0;
  }
  if (holder.player) {
    return all.players.contains(holder.player) ? all.players[holder.player] : 0;
  }
  return all.world;
}

void OnceLimits::set_wait(EventEffectId effect, VariableHolder holder, int turns) {
  Waits& all = waits_[effect];
  if (holder.city) {
    all.cities.grow_to(holder.city) = turns;
  } else {
    (holder.player ? all.players.grow_to(holder.player) : all.world) = turns;
  }
}

bool OnceLimits::allows(const Ruleset& rules, EventEffectId effect, const Context& context) const {
  const std::optional<OnceScope> scope = rules.event_effects[effect].once;
  if (!scope) {
    return true;
  }
  const std::optional<VariableHolder> subject = holder(*scope, context);
  return subject && wait(effect, *subject) == 0;
}

void OnceLimits::count_down() {
  const auto step = [](int& turns) { turns -= turns > 0 ? 1 : 0; };
  for (Waits& all : waits_) {
    step(all.world);
    std::ranges::for_each(all.players, step);
    std::ranges::for_each(all.cities, step);
  }
}

void OnceLimits::forget(VariableHolder holder) {
  for (const EventEffectId effect : waits_.ids()) {
    if (wait(effect, holder) != 0) {
      set_wait(effect, holder, 0);
    }
  }
}

}  // namespace civrules
