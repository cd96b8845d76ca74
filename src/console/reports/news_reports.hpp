#pragma once

#include <vector>

#include "console/text/layout.hpp"
#include "game/messages/outbox.hpp"
#include "game/view.hpp"

namespace civrules::console {

TextStyle style_of(NewsCategory category);
/// Puts the most important last, where it is nearest to the player's input and last to scroll away.
void sort_by_importance(std::vector<game::Message>& messages);
/// The text, with coordinates if it is about a unit. News of a city names the city.
std::string text_with_place(const game::Message& message, const MapGrid& grid);

void list_news(std::vector<game::Message> news, const MapGrid& grid, TextPage& page);

}  // namespace civrules::console
