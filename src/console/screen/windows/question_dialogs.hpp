#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// Opens the dialog that asks it. Escape puts the question aside.
void open_question(ScreenContext& screen, const PlayerQuestion& question);
/// The rival must have a proposal open.
void ask_again_about_proposal(ScreenContext& screen, PlayerId from);
/// Asks again the choices that were put aside.
void reopen_choices(ScreenContext& screen);
/// Asks about the commands that the session holds back.
void open_confirmation(ScreenContext& screen);

}  // namespace civrules::console
