#pragma once

#include <string>

#include "console/text/layout.hpp"
#include "game/view.hpp"

namespace civrules::console {

/// Such as "building Undying Fire" or "12 cities". The standing's figures must be known.
std::string progress_text(const game::View& view, const game::VictoryRace& race,
                          const game::VictoryStanding& standing);
/// Each way to win, with how far each nation has come.
void report_victory(const game::View& view, TextPage& page);

}  // namespace civrules::console
