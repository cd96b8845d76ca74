#include "author/manual/site.hpp"

#include <fmt/core.h>

#include "author/markup.hpp"

namespace civrules::author {
namespace {

/// Letters, digits and hyphens only, so that it is safe in a path and in a URL on any system.
std::string slug_of(std::string_view name) {
  constexpr std::size_t longest = 60;
  std::string slug;
  for (const char letter : lower_case(name.substr(0, longest))) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      slug += letter;
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  return slug.empty() ? "page" : slug.substr(0, slug.find_last_not_of('-') + 1);
}

std::string paragraphs_html(std::string_view text) {
  std::string html;
  for (const std::string_view paragraph : split(text, '\n')) {
    if (!trim(paragraph).empty()) {
      html += fmt::format("<p>{}</p>\n", markup_escaped(trim(paragraph)));
    }
  }
  return html;
}

}  // namespace

ManualSite::ManualSite(const help::Encyclopedia& encyclopedia) : encyclopedia_(encyclopedia) {
  for (const DefinitionKind kind : values_of<DefinitionKind>()) {
    std::map<std::string, int> uses;
    for (const DefinitionRef thing : encyclopedia.things_in_use(kind)) {
      const std::string slug = slug_of(definition_of(rules(), thing).name);
      const int count = ++uses[slug];
      pages_[thing] = fmt::format("{}/{}{}.html", info_of(kind).plural, slug,
                                  count > 1 ? fmt::format("_{}", count) : "");
    }
  }
}

std::string ManualSite::html_of(const LinkedText& text, std::string_view root) const {
  std::string html;
  for (const LinkedText::Run& run : text.runs()) {
    const auto target = pages_.find(run.link);
    html += target == pages_.end() ? markup_escaped(run.text)
                                   : fmt::format(R"(<a href="{}{}">{}</a>)", root, target->second,
                                                 markup_escaped(run.text));
  }
  return html;
}

std::string ManualSite::lines_html(const std::vector<help::ArticleLine>& lines,
                                   std::string_view root) const {
  if (lines.size() == 1) {
    return html_of(lines.front().text, root);
  }
  std::string html;
  int open = 0;
  const auto close_to = [&](int depth) {
    for (; open > depth; --open) {
      html += "</li></ul>";
    }
  };
  for (const help::ArticleLine& line : lines) {
    close_to(line.depth + 1);
    html += open > line.depth ? "</li>\n<li>" : "<ul>\n<li>";
    open += open > line.depth ? 0 : 1;
    html += html_of(line.text, root);
  }
  close_to(0);
  return html;
}

std::string ManualSite::html_of(const help::Article& article, std::string_view root) const {
  std::string html =
      fmt::format("<h1>{} <small>{}</small></h1>\n{}<dl>\n", markup_escaped(article.title),
                  article.noun, paragraphs_html(article.text));
  for (const auto& [label, lines] : article.facts) {
    html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", label, lines_html(lines, root));
  }
  return html + "</dl>\n";
}

std::string ManualSite::page(std::string_view title, std::string_view body,
                             std::string_view root) const {
  std::string links;
  for (const ManualChapter& chapter : chapters) {
    if (chapter.is_main) {
      links += fmt::format("<a href=\"{}{}\">{}</a>\n", root, chapter.path, chapter.title);
    }
  }
  const std::string& name = title_of(rules());
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{root}manual.css">
<script defer src="{root}search-index.js"></script>
<script defer src="{root}search.js"></script>
</head>
<body>
<header>
<a class="home" href="{root}index.html">{name}</a>
<form role="search" data-root="{root}">
<input type="search" aria-label="Search the manual" placeholder="Search" autocomplete="off">
<ul aria-live="polite" hidden></ul>
</form>
<nav>
{links}</nav>
</header>
<main>
{body}</main>
</body>
</html>
)",
      fmt::arg("title", markup_escaped(title == name ? name : fmt::format("{} - {}", title, name))),
      fmt::arg("root", root), fmt::arg("name", markup_escaped(name)), fmt::arg("links", links),
      fmt::arg("body", body));
}

}  // namespace civrules::author
