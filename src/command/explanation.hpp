#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "command/rules_question.hpp"

// Explains the results of rules in words, for `explain`, `why` and failed expectations.

namespace civrules::command {

/// One reason for a result, as a line of text.
struct ExplanationReason {
  std::string text;
  /// Where the rule or requirement stands in the ruleset's sources. May be unset.
  Span rule;
};

/// Whether one rule applies to a question, and with what result.
struct RuleEvaluation {
  std::string name;
  Span span;
  bool applies = false;
  /// What follows the name, such as "adds 50".
  std::string verdict;
  /// Its part in an effect's total.
  std::optional<int> value;
  /// Its unmet requirements, such as `needs MinSize "8" (City), but the size is 3`.
  std::vector<ExplanationReason> obstacles;
};

/// The answer to a RulesQuestion.
struct Explanation {
  /// Such as "Growth_Food for Rome is 50".
  std::string summary;
  /// Set only for a question about an effect type.
  std::optional<std::int64_t> total;
  /// The rules that apply, in load order; then the others, fewest obstacles first.
  std::vector<RuleEvaluation> evaluations;
};

Explanation explain(const game::Game& game, const RulesQuestion& question);

/// Why the condition does not certainly hold. Empty if it does.
std::vector<ExplanationReason> unmet_parts(const World& world, const Condition& condition,
                                           const Context& context);

/// The evaluation as whole phrases that start with the rule's name.
std::vector<ExplanationReason> causes_of(const RuleEvaluation& evaluation);
/// Why an event effect would not fire now, for the player, city or unit with the fewest unmet
/// requirements. Requirements that only the event itself can decide are left out. Empty if there is
/// no such reason.
std::vector<ExplanationReason> nearest_miss(const game::Game& game, EventEffectId effect);

/// Such as "Gold 50".
std::string outcome_text(const Ruleset& rules, OutcomeId outcome);
/// A chance from 0 to 1, such as "33.33%". Only a certainty is 0% or 100%.
std::string percent_text(double chance);
/// How many turns it takes for so many days to pass on the discoveries' clock.
std::int64_t turns_for(const game::Game& game, std::int64_t days);

}  // namespace civrules::command
