#pragma once

#include <string>
#include <vector>

#include "console/text/layout.hpp"
#include "game/view.hpp"

// Short phrases about the player's own cities.

namespace civrules::console {

/// Such as "5 turns" or "famine in 2 turns".
std::string growth_text(const game::View& view, CityId city, const CityFigures& figures);
StyledLine mood_text(const CityFigures& figures);
/// Such as "3 content and 1 unhappy".
std::string citizens_text(const game::View& view, CityId city, const CitizenMoods& mood);
std::vector<std::string> building_titles(const Ruleset& rules, const City& city);
std::vector<std::string> discovery_titles(const Ruleset& rules, const City& city);
std::vector<std::string> worklist_titles(const game::View& view, CityId city);
/// A few words on what the item is good for.
std::string product_notes(const Ruleset& rules, BuildItem item);
/// How long the city would take if it changed to the item. Empty for one that is never finished.
std::string build_time_text(const game::View& view, CityId city, BuildItem item);
/// For putting tiles in order.
int rough_worth(const OutputAmounts& yield);

}  // namespace civrules::console
