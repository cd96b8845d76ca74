#pragma once

#include <string_view>
#include <vector>

#include "console/text/layout.hpp"
#include "help/article.hpp"
#include "rules/ruleset.hpp"

// The encyclopedia's articles as text.

namespace civrules::console {

/// Without its heading.
void write_article_body(const help::Article& article, TextPage& page);
void write_article(const help::Article& article, TextPage& page);
/// The names that have an article, and the names of their kinds, such as "techs".
std::vector<std::string_view> article_names(const Ruleset& rules);
/// Writes every article of that name. The name of a kind, such as "techs", lists its members.
void write_articles(const Ruleset& rules, std::string_view name, TextPage& page);

}  // namespace civrules::console
