#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/conditions/condition.hpp"
#include "rules/events/outcomes.hpp"

namespace civrules {

/// An `[option_*]` section: one answer to a choice.
struct ChoiceOption {
  std::string section;
  Span span;
  PluginId plugin;

  MessageTemplate text;
  /// The author's words for what it does, beyond what can be read from its outcomes.
  MessageTemplate help;
  /// The option is closed unless this holds.
  Condition condition;
  /// The author's words for why it is closed. Empty to describe the condition.
  MessageTemplate closed_text;
  /// How likely a computer player is to take it.
  std::optional<Formula> weight;
  /// The outcome that the section itself is, with its `then`.
  OutcomeId outcome;
};

/// A `[choice_*]` section: a question that waits for a player's answer.
struct EventChoice {
  std::string section;
  Span span;
  PluginId plugin;

  /// May be empty.
  MessageTemplate title;
  MessageTemplate text;
  std::vector<ChoiceOptionId> options;
  /// Taken if no answer comes. If it is empty or closed, the first open option is.
  ChoiceOptionId default_option;
};

}  // namespace civrules
