#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/world.hpp"

// What an outcome and those that follow it would do as things stand. A forecast tells its player
// nothing of what others have.

namespace civrules {

/// One of those outcomes.
struct OutcomeForecast {
  OutcomeId outcome;
  /// Where `open_target` is set, one of its candidates stands in, if they are the player's own.
  Context context;
  /// The last target on the way whose pick cannot be told yet.
  EventTargetId open_target;
  /// To how many things it would happen. 1 if that is not known.
  std::int64_t times = 1;
  /// That it happens to each of them, from 0 to 1.
  double chance = 1;
  /// Whether it would happen to another player.
  bool is_for_other = false;
  /// Nothing if that depends on another player, or on what happens first.
  std::optional<AmountRange> amount;
  /// Whether the amount is today's though it comes later, or that of the candidate who stands in.
  bool is_estimate = false;
  /// The turns until it happens, and for how many a variable is set.
  AmountRange delay{0, 0};
  AmountRange turns{0, 0};
};

/// In the order in which they would be applied. It leaves out what choices and fired events lead
/// to, and lists only the first few dozen. `is_aimed` supposes that the first outcome's target has
/// picked what the context holds.
std::vector<OutcomeForecast> forecast(const World& world, OutcomeId outcome, const Context& context,
                                      bool is_aimed = false);

/// Whether the formula reads only what the context's player has.
bool is_known_to_player(const World& world, const Formula& formula, const Context& context);

/// The standing effects that need the variable to be set.
std::vector<const Effect*> effects_of_variable(const Ruleset& rules, RuleVariableId variable);

}  // namespace civrules
