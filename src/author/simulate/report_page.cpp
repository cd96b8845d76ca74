#include "author/simulate/report_page.hpp"

#include <algorithm>
#include <initializer_list>

#include <fmt/core.h>

#include "author/markup.hpp"
#include "author/simulate/charts.hpp"

namespace civrules::author {
namespace {

constexpr std::string_view style_sheet = R"(
:root { color-scheme: light dark; --ink: #1d2127; --faint: #626b76; --rule: #dde1e6;
        --with: #1767c0; --without: #c2620a; background: #fff; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e3e6ea; --faint: #98a1ac; --rule: #353b43; --with: #6cb0ff; --without: #f0a050;
          background: #16191d; }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); max-width: 1080px;
       margin: 2em auto; padding: 0 1em; }
h1, dd, td:first-child { overflow-wrap: anywhere; }
h2 { margin: 1.8em 0 .2em; }
p, dt, small { color: var(--faint); }
p { margin: .2em 0 .8em; }
dl, nav { display: flex; flex-wrap: wrap; gap: .4em 2em; }
dt { font-size: 13px; }
nav { padding: .6em 0; border-block: 1px solid var(--rule); }
a, summary { color: var(--with); cursor: pointer; }
summary { margin: .8em 0; }
dd, figure { margin: 0; }
section { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .25em .7em; text-align: right; white-space: nowrap;
         border-bottom: 1px solid var(--rule); }
tr > :first-child { text-align: left; white-space: normal; padding-left: 0; min-width: 12em; }
tbody th { padding-top: 1em; }
.changes th:first-child { width: 38%; }
.list th, .list td { text-align: left; }
.clear { font-weight: 600; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)); gap: 1.2em; }
.charts svg { width: 100%; height: auto; }
figcaption { font-weight: 600; text-transform: capitalize; }
svg { vertical-align: middle; fill: var(--with); }
svg text { font-size: 11px; fill: var(--faint); }
.grid { stroke: var(--rule); }
.zero { stroke: var(--faint); }
.interval { stroke: var(--faint); stroke-width: 2; }
circle { fill: var(--faint); }
.clear .interval, .clear circle { stroke: var(--with); fill: var(--with); }
.with { color: var(--with); }
.without { color: var(--without); }
polygon { fill: currentColor; opacity: .15; }
polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }
.without polyline { stroke-dasharray: 5 3; }
)";

constexpr std::string_view title_start = "Simulated games of ";
/// The order of the report, in which the built-in events come last.
constexpr auto reported_kinds = [] {
  auto kinds = values_of<OccurrenceKind>();
  std::ranges::rotate(kinds, kinds.begin() + 1);
  return kinds;
}();

// The functions below take and give HTML. Text from the rules or the user passes through
// markup_escaped() where it first comes in.

std::string row(std::string_view tag, std::initializer_list<std::string> cells,
                std::string_view attributes = {}) {
  std::string html;
  for (const std::string& cell : cells) {
    html += fmt::format("<{0}>{1}</{0}>", tag, cell);
  }
  return fmt::format("<tr{}>{}</tr>\n", attributes, html);
}

std::string table(std::string_view style, std::initializer_list<std::string> headings,
                  std::string_view rows) {
  return fmt::format("<table class=\"{}\">\n<thead>{}</thead>\n<tbody>\n{}</tbody></table>\n",
                     style, row("th", headings), rows);
}

/// One part of the page, which is left out if it has no title.
struct ReportSection {
  std::string title;
  std::string note;
  std::string body;
};

std::string with_contents(std::span<const ReportSection> chapters) {
  std::string links;
  std::string sections;
  for (int number = 0; const auto& [title, note, body] : chapters) {
    if (!title.empty()) {
      links += fmt::format("<a href=\"#part-{}\">{}</a>\n", ++number, title);
      sections += fmt::format("<section id=\"part-{}\">\n<h2>{}</h2>\n<p>{}</p>\n{}</section>\n",
                              number, title, note, body);
    }
  }
  return "<nav>\n" + links + "</nav>\n" + sections;
}

std::string design_list(const StudyStatistics& statistics) {
  const auto term = [](std::string_view name, std::string_view value) {
    return fmt::format("<div><dt>{}</dt><dd>{}</dd></div>\n", markup_escaped(name),
                       markup_escaped(value));
  };
  std::string html =
      term("seeds", fmt::format("{} ({})", statistics.seed_count(), statistics.seeds_text()));
  for (const auto& [name, value] : statistics.design().terms) {
    html += term(name, value);
  }
  return "<dl>\n" + html + "</dl>\n";
}

std::string change_row(const PairedStatistics& measured) {
  return row("td",
             {markup_escaped(measured.name), rounded_text(measured.without.mean()),
              rounded_text(measured.with.mean()), change_text(measured.change.mean()),
              interval_text(measured.change), interval_bar(measured.change)},
             measured.is_clear() ? R"( class="clear")" : "");
}

/// The counts whose change is clear, or else those whose change is not.
std::string count_rows(const StudyStatistics& statistics, bool clear) {
  std::string rows;
  for (const OccurrenceKind kind : reported_kinds) {
    std::string group;
    for (const OccurrenceStatistics* frequency : statistics.frequencies(kind)) {
      const PairedStatistics& count = frequency->main_figure();
      if (count.is_clear() == clear && count.with.mean() + count.without.mean() > 0) {
        group += change_row(count);
      }
    }
    if (!group.empty()) {
      rows += fmt::format("<tr><th colspan=\"6\">{}: {}</th></tr>\n{}", words_for(kind).title,
                          words_for(kind).figure, group);
    }
  }
  return rows;
}

ReportSection comparison(const StudyStatistics& statistics) {
  const std::optional<ComparisonWords> sides = statistics.comparison();
  if (!sides) {
    return {};
  }
  const auto changes = [&](std::string first, const std::string& rows) {
    return table("changes",
                 {std::move(first), std::string(sides->first), std::string(sides->last), "Change",
                  "95% interval", ""},
                 rows);
  };
  std::string metrics;
  for (const PairedStatistics& metric : statistics.metrics()) {
    metrics += change_row(metric);
  }
  std::string body = changes("For a player, at the end", metrics + count_rows(statistics, true));
  if (const std::string others = count_rows(statistics, false); !others.empty()) {
    body += fmt::format("<details>\n<summary>Counts with no clear change</summary>\n{}</details>\n",
                        changes("", others));
  }
  return {"What changes",
          fmt::format("Each seed is played twice, {}. A row is bold if its 95% confidence interval "
                      "leaves out 0, as one in twenty will by chance.",
                      markup_escaped(sides->both)),
          body};
}

ReportSection growth(const StudyStatistics& statistics) {
  std::string charts;
  for (const PlayerMetric metric : values_of<PlayerMetric>()) {
    const std::array curves{ChartSeries{"without", statistics.curve(metric, false)},
                            ChartSeries{"with", statistics.curve(metric, true)}};
    charts += fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", name_of(metric),
                          growth_chart(curves, statistics.first_turn(), statistics.last_turn()));
  }
  std::string note =
      "For a player, by turn. The line is the mean, and the band holds the middle four fifths of "
      "the games.";
  if (const auto sides = statistics.comparison()) {
    note += fmt::format(R"(<br><b class="without">Dashed: {}.</b> <b class="with">Solid: {}.</b>)",
                        lower_case(sides->first), lower_case(sides->last));
  }
  return {"Growth", note, "<div class=\"charts\">\n" + charts + "</div>\n"};
}

ReportSection frequency_table(const StudyStatistics& statistics, OccurrenceKind kind) {
  std::string rows;
  for (const OccurrenceStatistics* it : statistics.frequencies(kind)) {
    if (it->games > 0) {
      rows +=
          row("td", {fmt::format("{} <small>{}</small>", markup_escaped(it->per_game.name),
                                 markup_escaped(it->place)),
                     figure_text(*it), fmt::format("{} of {}", it->games, statistics.seed_count()),
                     std::to_string(it->by_turn.begin()->first),
                     timeline(it->by_turn, statistics.first_turn(), statistics.last_turn())});
    }
  }
  if (rows.empty()) {
    return {};
  }
  const auto sides = statistics.comparison();
  return {std::string(words_for(kind).title),
          fmt::format("How often and when{}. Each row's bars have their own scale.",
                      sides ? fmt::format(", on the side \"{}\"", sides->last) : ""),
          table("counts",
                {"Name", fmt::format("Mean, {}", words_for(kind).figure), "Games", "First turn",
                 fmt::format("Turns {} to {}", statistics.first_turn(), statistics.last_turn())},
                rows)};
}

ReportSection warning_table(const StudyStatistics& statistics) {
  std::string rows;
  for (const auto& [text, seeds] : statistics.warnings()) {
    rows += row("td", {markup_escaped(text), std::to_string(seeds)});
  }
  if (rows.empty()) {
    return {};
  }
  return {"Warnings", "Where the games did not run as the rules are written.",
          table("list", {"Warning", "Seeds"}, rows)};
}

/// `if_none` is the note when there is nothing to list. Without one the section is left out.
ReportSection unseen(const StudyStatistics& statistics, BitSet<OccurrenceKind> kinds,
                     std::string_view title, std::string note, std::string if_none = {}) {
  const std::vector<const OccurrenceStatistics*> things = statistics.unseen(kinds);
  std::string rows;
  for (const OccurrenceStatistics* it : things) {
    const auto sides = it->games_without > 0 ? statistics.comparison() : std::nullopt;
    rows +=
        row("td",
            {markup_escaped(it->per_game.name), std::string(name_of(it->kind)),
             markup_escaped(it->place),
             sides ? fmt::format("{}: in {} of the games", sides->first, it->games_without) : ""});
  }
  if (rows.empty()) {
    return {if_none.empty() ? "" : std::string(title), std::move(if_none)};
  }
  return {fmt::format("{} ({})", title, things.size()), std::move(note),
          table("list", {"Name", "Kind", "Place", ""}, rows)};
}

}  // namespace

std::string report_page(const StudyStatistics& statistics) {
  const auto sides = statistics.comparison();
  const std::string title =
      markup_escaped(std::string(title_start) + statistics.design().value("ruleset") +
                     (sides ? ", " + sides->both : ""));
  std::vector chapters{warning_table(statistics), growth(statistics), comparison(statistics)};
  for (const OccurrenceKind kind : reported_kinds) {
    chapters.push_back(frequency_table(statistics, kind));
  }
  chapters.insert(
      chapters.end() - 1,
      {unseen(statistics, occurrence_kinds::of_rules, "Never happened",
              "Rules that did not fire, and discoveries that nobody made, in any game. "
              "<code>civrules explain</code> says what one lacks.",
              "Nothing: every rule fired, and every discovery was made."),
       unseen(statistics, occurrence_kinds::built, "Never built",
              "Units and buildings that no city finished in any game."),
       unseen(statistics, occurrence_kinds::reached, "Never reached",
              "Techs that nobody learnt, and governments that nobody had, in any game.")});
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}</body>
</html>
)",
                     title, style_sheet, design_list(statistics) + with_contents(chapters));
}

bool is_report_page(std::string_view start) {
  return start.starts_with("<!DOCTYPE html>") &&
         start.find(fmt::format("<title>{}", title_start)) != std::string_view::npos;
}

}  // namespace civrules::author
