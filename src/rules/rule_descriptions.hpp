#pragma once

#include <string>

#include "rules/ruleset.hpp"

// Describes rules in plain English, for players. rules/wording.hpp has the exact forms for authors.

namespace civrules {

/// Such as "the tech Pottery and no Temple in the city". Empty for a condition that always holds.
/// `omitted` is a part to leave out.
std::string in_words(const Ruleset& rules, const Condition& condition,
                     const Condition* omitted = nullptr);
/// Such as "Gold 50" or "Give Building Temple".
std::string in_words(const Ruleset& rules, const Outcome& outcome);
/// What a standing effect gives where it holds, such as "+25% science".
std::string in_words(const Effect& effect);
std::string in_words(const Ruleset& rules, const DiscoveryEffect& effect);

}  // namespace civrules
