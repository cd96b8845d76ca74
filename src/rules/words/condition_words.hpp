#pragma once

#include "rules/words/linked_text.hpp"

// Conditions and standing effects in a player's words. rules/wording.hpp has the exact forms for
// authors.

namespace civrules {

/// Such as "the tech Pottery and no Temple in the city". Empty for a condition that always holds.
/// It leaves out the rows that are `quiet`.
LinkedText in_words(const Ruleset& rules, const Condition& condition);
/// Whether the condition, or a part that it needs, is written as "never".
bool can_never_hold(const Condition& condition);
/// What the effect gives where it holds, such as "+25% science".
std::string gain_in_words(const Effect& effect);
/// The effect with its condition, such as "+50% science in this city, with the tech Writing".
/// `subject` is the row, if any, that names the thing being described.
LinkedText in_words(const Ruleset& rules, const Effect& effect, const Condition* subject = nullptr);
/// Who may act, and on what.
LinkedText in_words(const Ruleset& rules, const ActionEnabler& enabler);

}  // namespace civrules
