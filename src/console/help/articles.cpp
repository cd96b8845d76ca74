#include "console/help/articles.hpp"

#include <fmt/core.h>

#include "help/encyclopedia.hpp"

namespace civrules::console {
namespace {

constexpr std::string_view about_the_rules = "rules";

}  // namespace

void write_article_body(const help::Article& article, TextPage& page) {
  constexpr int deepest_indent = 6;
  if (!article.text.empty()) {
    page.add_text(article.text);
  }
  for (const auto& [label, lines] : article.facts) {
    for (const help::ArticleLine& line : lines) {
      page.add_text(
          line.text.plain(), style::plain,
          fmt::format("  {:<14}{:{}}{}", &line == lines.data() ? label : "", "",
                      2 * std::min(line.depth, deepest_indent), lines.size() > 1 ? "- " : ""));
    }
  }
}

void write_article(const help::Article& article, TextPage& page) {
  page.add_heading(fmt::format("{} ({})", article.title, article.noun));
  write_article_body(article, page);
}

std::vector<std::string_view> article_names(const Ruleset& rules) {
  std::vector<std::string_view> names{about_the_rules};
  for (const DefinitionKind kind : values_of<DefinitionKind>()) {
    names.push_back(info_of(kind).plural);
    for (const DefinitionRef thing : all_of_kind(rules, kind)) {
      const NamedDefinition& definition = definition_of(rules, thing);
      names.insert(names.end(), {definition.name, title_of(definition)});
    }
  }
  return names;
}

void write_articles(const Ruleset& rules, std::string_view name, TextPage& page) {
  const help::Encyclopedia encyclopedia(rules);
  if (same_name(name, about_the_rules)) {
    page.add_heading(title_of(rules));
    write_article_body(encyclopedia.overview(), page);
  }
  for (const DefinitionKind kind : values_of<DefinitionKind>()) {
    if (same_name(name, info_of(kind).plural)) {
      page.add_heading(fmt::format("The {} of {}", info_of(kind).plural, title_of(rules)));
      const LinkedText all = join_linked(links_to(rules, encyclopedia.things_in_use(kind)), "and");
      page.add_text(all.empty() ? "There are none." : all.plain() + ".");
    }
    for (const DefinitionRef thing : all_of_kind(rules, kind)) {
      const NamedDefinition& definition = definition_of(rules, thing);
      if (same_name(name, definition.name) || same_name(name, title_of(definition))) {
        write_article(encyclopedia.article_on(thing), page);
      }
    }
  }
}

}  // namespace civrules::console
