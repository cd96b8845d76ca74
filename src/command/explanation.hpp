#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "command/question.hpp"

// Why the rules give what they give, in words. `explain`, `why` and failed expectations share it.

namespace civrules::command {

struct Cause {
  std::string text;
  /// What it is about, in the ruleset's sources. May be nowhere.
  Span rule;
};

/// What one rule does about a question.
struct Ruling {
  std::string name;
  Span span;
  bool applies = false;
  /// What follows the name, such as "adds 50".
  std::string verdict;
  /// Its part in an effect's total.
  std::optional<int> value;
  /// Such as `needs MinSize "8" (City), but the size is 3`.
  std::vector<Cause> obstacles;
};

struct Explanation {
  /// Such as "Growth_Food for Rome is 50".
  std::string summary;
  /// Of an effect.
  std::optional<std::int64_t> total;
  /// Those that apply, in load order; then the others, the nearest misses first.
  std::vector<Ruling> rulings;
};

Explanation explain(const game::Game& game, const Question& question);

/// The ruling as whole phrases that start with the rule's name.
std::vector<Cause> causes_of(const Ruling& ruling);
/// What keeps an event effect from firing now for whichever player, city or unit comes nearest,
/// leaving out what only the event itself could tell. Empty if nothing does.
std::vector<Cause> nearest_miss(const game::Game& game, EventEffectId effect);

/// Such as "Gold 50".
std::string outcome_text(const Ruleset& rules, OutcomeId outcome);
/// A chance from 0 to 1, such as "33.33%". Only a certainty is 0% or 100%.
std::string percent_text(double chance);
/// How many turns it takes for so many days to pass on the discoveries' clock.
std::int64_t turns_for(const game::Game& game, std::int64_t days);

}  // namespace civrules::command
