#include "cli/output/study_output.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/output/standard_streams.hpp"

namespace civrules::cli {
namespace {

using author::OccurrenceKind;
using author::OccurrenceStatistics;
using author::PairedStatistics;
using author::rounded_text;
using author::SimulatedGameRecord;
using author::StudyStatistics;
using console::TextPage;
using console::TextTable;

std::string_view title_for(OccurrenceKind kind) {
  return kind == OccurrenceKind::rule ? "Rules fired" : words_for(kind).title;
}

void write_players(const SimulatedGameRecord& game, TextPage& page) {
  const bool are_mixed = std::ranges::any_of(
      game.players, [&](const auto& player) { return player.level != game.players.front().level; });
  TextTable table({"Player", ">Cities", ">Citizens", ">Units", ">Techs", ">Gold", ">Score", ""});
  for (const SimulatedGameRecord::PlayerResult& player : game.players) {
    std::vector<console::StyledLine> cells{
        are_mixed ? fmt::format("{} ({})", player.name, player.level) : player.name};
    for (const std::int64_t metric : player.metrics) {
      cells.emplace_back(std::to_string(metric));
    }
    cells.emplace_back(player.alive ? "" : "destroyed");
    cells.back().add(player.won ? "won" : "");
    table.add(std::move(cells));
  }
  table.write_to(page);
}

void write_counts(const SimulatedGameRecord& game, OccurrenceKind kind, TextPage& page) {
  std::string text;
  for (const SimulatedGameRecord::OccurrenceCount& count : game.counts) {
    if (count.kind == kind && count.total() > 0) {
      text += fmt::format("{}{}={}", text.empty() ? "" : ", ", count.name, count.total());
    }
  }
  page.add_text(text.empty() ? "none" : text, console::style::plain,
                fmt::format("{:<13}", title_for(kind)));
}

void add_table(const TextTable& table, TextPage& page) {
  if (!table.empty()) {
    page.add("");
    table.write_to(page);
  }
}

void write_changes(std::string_view title, const author::ComparisonWords& sides,
                   std::span<const PairedStatistics> rows, TextPage& page) {
  TextTable table({std::string(title), fmt::format(">{}", sides.first),
                   fmt::format(">{}", sides.last), ">Change", ">95% interval", ""});
  for (const PairedStatistics& it : rows) {
    table.add({it.name, rounded_text(it.without.mean()), rounded_text(it.with.mean()),
               author::change_text(it.change.mean()), interval_text(it.change),
               it.is_clear() ? "*" : ""});
  }
  add_table(table, page);
}

void write_comparison(const StudyStatistics& statistics, const author::ComparisonWords& sides,
                      TextPage& page) {
  write_changes("For a player, at the end", sides, statistics.metrics(), page);
  for (const OccurrenceKind kind : values_of<OccurrenceKind>()) {
    std::vector<PairedStatistics> rows;
    for (const OccurrenceStatistics* it : statistics.frequencies(kind)) {
      if (const PairedStatistics& figure = it->main_figure();
          figure.with.mean() + figure.without.mean() > 0) {
        rows.push_back(figure);
      }
    }
    write_changes(fmt::format("{}, {}", title_for(kind),
                              is_about_balance(kind) ? words_for(kind).figure : "in a game"),
                  sides, rows, page);
  }
  page.add("");
  page.add_text(statistics.seed_count() > 1
                    ? "* The interval leaves out 0, as one in twenty will by chance."
                    : "One seed gives no intervals: play more, such as `--seeds 1..30`.");
}

void write_means(const StudyStatistics& statistics, TextPage& page) {
  TextTable metrics({"For a player, at the end", ">Mean"});
  for (const PairedStatistics& metric : statistics.metrics()) {
    metrics.add({metric.name, rounded_text(metric.with.mean())});
  }
  add_table(metrics, page);
  for (const OccurrenceKind kind : values_of<OccurrenceKind>()) {
    if (kind == OccurrenceKind::event) {
      continue;
    }
    TextTable table({std::string(title_for(kind)), fmt::format(">Mean, {}", words_for(kind).figure),
                     ">Games", ">First turn"});
    for (const OccurrenceStatistics* it : statistics.frequencies(kind)) {
      if (it->games > 0) {
        table.add({it->per_game.name, figure_text(*it), std::to_string(it->games),
                   std::to_string(it->by_turn.begin()->first)});
      }
    }
    add_table(table, page);
  }
}

void write_unseen(const StudyStatistics& statistics, BitSet<OccurrenceKind> kinds,
                  std::string_view lead, TextPage& page) {
  std::vector<std::string> names;
  for (const OccurrenceStatistics* it : statistics.unseen(kinds)) {
    names.push_back(it->per_game.name + (it->games_without > 0 ? " (it was before)" : ""));
  }
  if (!names.empty()) {
    page.add("");
    page.add_text(join_list(names, "and"), console::style::plain, lead);
  }
}

}  // namespace

std::string to_text(std::uint64_t seed, const SimulatedGameRecord& game, ColourMode colour) {
  TextPage page(page_width);
  page.add_heading(fmt::format("Seed {}: {}, state hash {}", seed, counted(game.turns, "turn"),
                               hash_text(game.state_hash)));
  write_players(game, page);
  for (const OccurrenceKind kind : values_of<OccurrenceKind>()) {
    if (is_about_balance(kind)) {
      continue;
    }
    if (kind != OccurrenceKind::option ||
        std::ranges::count(game.counts, kind, &SimulatedGameRecord::OccurrenceCount::kind) > 0) {
      write_counts(game, kind, page);
    }
  }
  return page.render(colour);
}

std::string to_text(const StudyStatistics& statistics, ColourMode colour) {
  TextPage page(page_width);
  const auto sides = statistics.comparison();
  page.add_heading(fmt::format("{} ({}){}",
                               counted(static_cast<std::int64_t>(statistics.seed_count()), "seed"),
                               statistics.seeds_text(), sides ? ", " + sides->both : ""));
  if (sides) {
    write_comparison(statistics, *sides, page);
  } else {
    write_means(statistics, page);
  }
  write_unseen(statistics, author::occurrence_kinds::of_rules, "Never happened: ", page);
  write_unseen(statistics, author::occurrence_kinds::built, "Never built: ", page);
  write_unseen(statistics, author::occurrence_kinds::reached, "Never reached: ", page);
  return page.render(colour);
}

}  // namespace civrules::cli
