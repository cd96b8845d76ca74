#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "host/host_context.hpp"

namespace civrules::host {

/// Whether the context is just its city's usual one, for which a World has a short cut.
inline bool is_usual_for_city(const World& world, const Context& context) {
  if (!context.city) {
    return false;
  }
  const Context usual = world.context(context.city);
  return context.player == usual.player && context.tile == usual.tile &&
         context.slots() == usual.slots();
}

/// An effect's total. Throws if it needs a fact that is not stated, or does not fit an `int`.
int checked_effect(const HostState& state, EffectType type, const Context& context);

/// A host's context, resolved once for many fast queries. It is resolved again only after a change
/// that can matter to it, such as a new owner or new rules. It must not outlive its state.
class PreparedContext {
 public:
  PreparedContext(const HostState& state, HostContext host_context);

  bool is_current() const { return *revision_ == seen_; }
  /// Resolves the context again. Throws if something that it names has been removed.
  void refresh();
  /// The context must be current. Throws as checked_effect() does.
  int effect(EffectType type) const {
    const World& world = state_->world;
    if (lacks_facts_ || world.may_wrap(type)) [[unlikely]] {
      return checked_effect(*state_, type, context_);
    }
    return usual_city_ ? world.effect(type, usual_city_) : world.effect(type, context_);
  }
  /// The fast path. Returns nothing unless the context is current, is a city's usual one, and the
  /// cached masks settle the total.
  std::optional<int> cached_effect(EffectType type) const noexcept {
    if (*revision_ != seen_as_usual_) [[unlikely]] {
      return std::nullopt;
    }
    return state_->world.cached_effect(type, usual_city_);
  }

 private:
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  const HostState* state_;
  /// The state's counter of the changes that matter here, and its value at the last refresh().
  const std::uint64_t* revision_;
  std::uint64_t seen_ = 0;
  /// Set if the context is just this city's usual one, for which the world has a short cut.
  CityId usual_city_;
  /// Whether some effect type needs a fact that is not stated, so that each query must be checked.
  bool lacks_facts_ = false;
  /// Equals `seen_` if `usual_city_` is set and no fact is lacking, and `never` otherwise, so that
  /// the fast path needs one comparison.
  std::uint64_t seen_as_usual_ = never;
  Context context_;
  /// Kept on the heap, so that a query touches little memory.
  std::unique_ptr<const HostContext> host_context_;
};

}  // namespace civrules::host
