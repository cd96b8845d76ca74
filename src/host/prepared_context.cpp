#include "host/prepared_context.hpp"

#include <limits>

#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"

namespace civrules::host {

int checked_effect(const HostState& state, EffectType type, const Context& context) {
  const World& world = state.world;
  state.require_facts(type, context);
  if (!world.may_wrap(type)) {
    return world.effect(type, context);
  }
  const double total = exact_effect(world, type, context);
  if (total < std::numeric_limits<int>::min() || total > std::numeric_limits<int>::max()) {
    throw HostError(HostErrorKind::out_of_range,
                    "the total of {} is {:.0f}, which does not fit in 32 bits", name_of(type),
                    total);
  }
  return static_cast<int>(total);
}

PreparedContext::PreparedContext(const HostState& state, HostContext host_context)
    : state_(&state),
      revision_(host_context.unit ? &state.unit_revision : &state.revision),
      host_context_(std::make_unique<HostContext>(std::move(host_context))) {
  refresh();
}

void PreparedContext::refresh() {
  context_ = resolve(*state_, *host_context_);
  usual_city_ = is_usual_for_city(state_->world, context_) ? context_.city : CityId();
  seen_ = *revision_;
  lacks_facts_ = state_->lacks(state_->host_rules->needs().of_all_effects(), context_);
  seen_as_usual_ = usual_city_ && !lacks_facts_ ? seen_ : never;
}

}  // namespace civrules::host
