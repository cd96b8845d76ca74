#pragma once

#include <string>

#include "ai/adviser.hpp"
#include "console/agenda.hpp"
#include "console/layout.hpp"

// How the agenda's questions are put to the player.

namespace civrules::console {

/// The choices, with the adviser's as the page's default.
Page question_page(const game::View& view, const Question& question, const ai::Adviser& adviser,
                   ScreenSize size);
/// A word or two, for the prompt.
std::string question_title(const game::View& view, const Question& question);

}  // namespace civrules::console
