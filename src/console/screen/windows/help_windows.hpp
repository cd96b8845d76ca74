#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// The keys, and the marks of the map.
void open_key_list(ScreenContext& screen);
void open_city_key_list(ScreenContext& screen);
/// A menu of every article on the things of the ruleset.
void open_help_index(ScreenContext& screen);
void open_article(ScreenContext& screen, DefinitionRef thing);
/// Writes the thing's article without its heading, to describe a row of a list.
ReportWriter article_body_writer(const ScreenContext& screen, DefinitionRef thing);

}  // namespace civrules::console
