#include "cli/output/study_output.hpp"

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

constexpr auto kind_titles = name_list("Events", "Rules fired", "Discoveries", "Options");

void write_players(const SimulatedGameRecord& game, TextPage& page) {
  TextTable table({"Player", ">Cities", ">Citizens", ">Units", ">Techs", ">Gold", ">Score", ""});
  for (const SimulatedGameRecord::PlayerResult& player : game.players) {
    std::vector<console::StyledLine> cells{player.name};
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
                fmt::format("{:<13}", kind_titles[index_of(kind)]));
}

void add_table(const TextTable& table, TextPage& page) {
  if (!table.empty()) {
    page.add("");
    table.write_to(page);
  }
}

void write_changes(std::string_view title, std::span<const PairedStatistics> rows, TextPage& page) {
  TextTable table({std::string(title), ">Without", ">With", ">Change", ">95% interval", ""});
  for (const PairedStatistics& it : rows) {
    table.add({it.name, rounded_text(it.without.mean()), rounded_text(it.with.mean()),
               author::change_text(it.change.mean()), interval_text(it.change),
               it.is_clear() ? "*" : ""});
  }
  add_table(table, page);
}

void write_comparison(const StudyStatistics& statistics, TextPage& page) {
  write_changes("For a player, at the end", statistics.metrics(), page);
  for (const OccurrenceKind kind : values_of<OccurrenceKind>()) {
    std::vector<PairedStatistics> rows;
    for (const OccurrenceStatistics* it : statistics.frequencies(kind)) {
      if (it->per_game.with.mean() + it->per_game.without.mean() > 0) {
        rows.push_back(it->per_game);
      }
    }
    write_changes(fmt::format("{}, in a game", kind_titles[index_of(kind)]), rows, page);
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
  for (const OccurrenceKind kind :
       {OccurrenceKind::rule, OccurrenceKind::discovery, OccurrenceKind::option}) {
    TextTable table(
        {std::string(kind_titles[index_of(kind)]), ">Times a game", ">Games", ">First turn"});
    for (const OccurrenceStatistics* it : statistics.frequencies(kind)) {
      if (it->games > 0) {
        table.add({it->per_game.name, rounded_text(it->per_game.with.mean()),
                   std::to_string(it->games), std::to_string(it->by_turn.begin()->first)});
      }
    }
    add_table(table, page);
  }
}

}  // namespace

std::string to_text(std::uint64_t seed, const SimulatedGameRecord& game, ColourMode colour) {
  TextPage page(page_width);
  page.add_heading(fmt::format("Seed {}: {}, state hash {}", seed, counted(game.turns, "turn"),
                               hash_text(game.state_hash)));
  write_players(game, page);
  for (const OccurrenceKind kind : values_of<OccurrenceKind>()) {
    if (kind != OccurrenceKind::option ||
        std::ranges::count(game.counts, kind, &SimulatedGameRecord::OccurrenceCount::kind) > 0) {
      write_counts(game, kind, page);
    }
  }
  return page.render(colour);
}

std::string to_text(const StudyStatistics& statistics, ColourMode colour) {
  TextPage page(page_width);
  const std::string plugin = statistics.compared_plugin();
  page.add_heading(
      fmt::format("{} ({}){}", counted(static_cast<std::int64_t>(statistics.seed_count()), "seed"),
                  statistics.seeds_text(), plugin.empty() ? "" : ", without and with " + plugin));
  if (plugin.empty()) {
    write_means(statistics, page);
  } else {
    write_comparison(statistics, page);
  }

  std::vector<std::string> names;
  for (const OccurrenceStatistics* it : statistics.unseen()) {
    names.push_back(it->per_game.name);
  }
  if (!names.empty()) {
    page.add("");
    page.add_text(join_list(names, "and"), console::style::plain, "Never happened: ");
  }
  return page.render(colour);
}

}  // namespace civrules::cli
