#pragma once

#include <span>
#include <vector>

#include "help/article.hpp"

// Event effects and their outcomes in a player's words, apart from any game.

namespace civrules::help {

/// Adds a line for when the effect fires, and under it lines for all that can follow.
void add_story(const Ruleset& rules, const EventEffect& effect, std::vector<ArticleLine>& lines);
void add_story(const Ruleset& rules, OutcomeId outcome, std::vector<ArticleLine>& lines);

std::vector<LinkedText> changes_in_words(const Ruleset& rules,
                                         std::span<const DiscoveryEffect> effects);

}  // namespace civrules::help
