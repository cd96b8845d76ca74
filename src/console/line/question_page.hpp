#pragma once

#include <string>

#include "ai/adviser.hpp"
#include "console/session/question_tracker.hpp"
#include "console/text/layout.hpp"

// Presents a PlayerQuestion on the screen.

namespace civrules::console {

/// The question and its menu, with the adviser's pick as the default.
TextPage question_page(const game::View& view, const PlayerQuestion& question,
                       const ai::Adviser& adviser, ScreenSize size);
/// A word or two that names the question in the prompt.
std::string question_title(const game::View& view, const PlayerQuestion& question);

}  // namespace civrules::console
