#pragma once

#include "console/screen/screen_context.hpp"

// Prompts on the bottom row.

namespace civrules::console {

/// Asks for a line of text. `take` gets it on Enter, unless it is empty.
Window& open_prompt(ScreenContext& screen, std::string prompt,
                    std::function<void(const std::string&)> take);
/// `take` gets the amount, if it is a number above 0.
void ask_for_gold(ScreenContext& screen, std::string prompt, std::function<void(int)> take);
/// Takes one command of the line console, with its completion and history.
void open_command_line(ScreenContext& screen);
void open_chat(ScreenContext& screen);

}  // namespace civrules::console
