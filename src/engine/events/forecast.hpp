#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/events/message.hpp"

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
  /// Whether it would happen to another player.
  bool is_for_other = false;
  /// Nothing if that depends on another player.
  std::optional<AmountRange> amount;
  /// The turns until it happens, and for how many a variable is set.
  AmountRange delay{0, 0};
  AmountRange turns{0, 0};
};

/// In the order in which they would be applied. It leaves out what choices and fired events lead
/// to, and lists only the first few dozen.
std::vector<OutcomeForecast> forecast(const World& world, OutcomeId outcome,
                                      const Context& context);

/// Gives the names of a context's players and city.
using ContextNames = std::function<PlaceholderValues(const Context&)>;

/// Such as "-25 gold" or "+25% science in Rome for 10 turns". Empty if a player would notice
/// nothing.
std::string in_words(const World& world, const OutcomeForecast& forecast,
                     const ContextNames& names);

/// The standing effects that need the variable to be set.
std::vector<const Effect*> effects_of_variable(const Ruleset& rules, RuleVariableId variable);

}  // namespace civrules
