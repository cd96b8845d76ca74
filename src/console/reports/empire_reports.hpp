#pragma once

#include <string>

#include "console/text/layout.hpp"
#include "game/view.hpp"
#include "help/encyclopedia.hpp"

// Reports on research, the government and the end of the game.

namespace civrules::console {

/// The units, buildings and governments that require the tech. If there are none, the techs that
/// do.
std::string tech_benefits(const help::Encyclopedia& encyclopedia, TechId tech);
/// How long a tech that can be researched now would take.
std::string research_time_text(const game::View& view, TechId tech);

/// Adds a menu of what can be researched now. `advised` may be null.
void offer_techs(const game::View& view, TechId advised, TextPage& page);
/// Shows the known techs and the current research, followed by the menu of offer_techs().
void list_techs(const game::View& view, TechId advised, TextPage& page);
/// Writes nothing in a ruleset where infrastructure points buy nothing.
void report_infrastructure(const game::View& view, TextPage& page);
/// The budget, the rates, the policies and the choice of governments.
void report_government(const game::View& view, TextPage& page);
/// Says who won and how. The game must be over.
std::string ending_text(const game::View& view);

}  // namespace civrules::console
