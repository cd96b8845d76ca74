#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/events/deferred_outcomes.hpp"
#include "engine/events/forecast_text.hpp"

// An open choice as its player sees it.

namespace civrules {

struct OfferedOption {
  ChoiceOptionId id;
  std::string text;
  /// What it would do, such as "-25 gold, +2 population in Rome". May be empty.
  std::string consequences;
  /// Why it cannot be taken now, such as "it needs at least 20 gold". Empty if it can.
  std::string closed_because;
  bool is_default = false;
  /// The author's weight for computer players, from 0 up.
  std::optional<int> weight;
  std::vector<OutcomeForecast> forecasts;

  bool is_open() const { return closed_because.empty(); }
};

struct OfferedChoice {
  std::int64_t number = 0;
  EventChoiceId id;
  Context context;
  /// May be empty.
  std::string title;
  std::string text;
  std::vector<OfferedOption> options;
};

OfferedChoice describe_choice(const World& world, const DeferredOutcome& open,
                              const ContextNames& names);

/// Why the option is closed, in a player's words. Empty if it is open.
std::string why_closed(const World& world, const ChoiceOption& option, const Context& context,
                       const ContextNames& names);
/// The option that the choice takes if no answer comes now. Empty if all are closed.
ChoiceOptionId default_option(const World& world, const EventChoice& choice,
                              const Context& context);

}  // namespace civrules
