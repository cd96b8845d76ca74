#include "host/prepared_context.hpp"

#include <limits>

#include "engine/effect_totals.hpp"
#include "engine/evaluate.hpp"

namespace civrules::host {
namespace {

bool is_usual_for_city(const World& world, const Context& context) {
  if (!context.city) {
    return false;
  }
  const Context usual = world.context(context.city);
  return context.player == usual.player && context.tile == usual.tile &&
         context.slots() == usual.slots();
}

}  // namespace

int checked_effect(const World& world, EffectType type, const Context& context) {
  if (!world.may_wrap(type)) {
    return world.effect(type, context);
  }
  const double total = exact_effect(world, type, context);
  if (total < std::numeric_limits<int>::min() || total > std::numeric_limits<int>::max()) {
    throw Error(Fault::out_of_range, "the total of {} is {:.0f}, which does not fit in 32 bits",
                name_of(type), total);
  }
  return static_cast<int>(total);
}

Prepared::Prepared(const State& state, Situation situation)
    : state_(&state),
      revision_(situation.unit ? &state.unit_revision : &state.revision),
      situation_(std::make_unique<Situation>(std::move(situation))) {
  refresh();
}

void Prepared::refresh() {
  context_ = resolve(*state_, *situation_);
  usual_city_ = is_usual_for_city(state_->world, context_) ? context_.city : CityId();
  seen_ = *revision_;
  seen_as_usual_ = usual_city_ ? seen_ : never;
}

}  // namespace civrules::host
