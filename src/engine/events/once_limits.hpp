#pragma once

#include <optional>

#include "engine/world.hpp"

namespace civrules {

/// Remembers for whom each effect with `once` has fired, and when it may again.
class OnceLimits {
 public:
  /// In place of a number of turns.
  static constexpr int for_ever = -1;

  /// For one effect: the turns until it may fire again, which is 0 if it may now. The tables reach
  /// only as far as the last id for which it has fired.
  struct Waits {
    int world = 0;
    IdVector<PlayerId, int> players;
    IdVector<CityId, int> cities;

    static void fields(auto& self, auto& visit) {
      visit("world", self.world);
      visit("players", self.players);
      visit("cities", self.cities);
    }
  };

  explicit OnceLimits(const Ruleset& rules) : waits_(rules.event_effects.size()) {}

  /// The city or player for which an effect with this scope would fire, or neither for the world.
  /// Nothing if the context lacks it.
  static std::optional<VariableHolder> holder(OnceScope scope, const Context& context);

  const Waits& waits(EventEffectId effect) const { return waits_[effect]; }
  int wait(EventEffectId effect, VariableHolder holder) const;
  void set_wait(EventEffectId effect, VariableHolder holder, int turns);
  /// Whether the effect has no `once`, or may fire for the context's city or player.
  bool allows(const Ruleset& rules, EventEffectId effect, const Context& context) const;

  void count_down();
  /// For a city or a player that is gone, and whose id may be reused.
  void forget(VariableHolder holder);

  static void fields(auto& self, auto& visit) { visit("waits", self.waits_); }

 private:
  IdVector<EventEffectId, Waits> waits_;
};

}  // namespace civrules
