#include "console/reports/victory_report.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/words/condition_words.hpp"

namespace civrules::console {
namespace {

using game::GameEndReason;

std::string race_title(const game::View& view, const game::VictoryRace& race) {
  const CultureRules& culture = view.rules().culture;
  switch (race.kind) {
    case GameEndReason::declared:
      return "Be the first with " + in_words(view.rules(), *race.condition).plain();
    case GameEndReason::space_race: return "Be the first to land a spaceship";
    case GameEndReason::culture:
      return fmt::format("Have {} culture, and {}% more than anybody else",
                         culture.victory_min_points, culture.victory_lead_pct);
    case GameEndReason::conquest:
      return view.settings().includes(Setting::victories, VictoryKind::allied)
                 ? "Be the last nation left, alone or with allies"
                 : "Be the last nation left";
    case GameEndReason::last_turn:
    case GameEndReason::draw: break;
  }
  return fmt::format("Have the best score after turn {}", view.settings()[Setting::endturn]);
}

StyledLine progress_bar(int percent, TextStyle filled) {
  constexpr std::size_t width = 20;
  const std::size_t done = static_cast<std::size_t>(percent) * width / 100;
  return StyledLine("[", style::faint)
      .add(std::string(done, '#'), filled)
      .add(std::string(width - done, '.') + "]", style::faint)
      .add(fmt::format(" {:>3}%", percent));
}

StyledLine standing_line(const game::View& view, const game::VictoryRace& race,
                         const game::VictoryStanding& standing) {
  constexpr int name_width = 18;
  const bool is_me = standing.player == view.me();
  const TextStyle style = is_me ? style::good : (standing.is_near ? style::bad : style::plain);
  StyledLine line(is_me ? "  You" : "  " + view.name(standing.player), style);
  line.fit(name_width).add(" ");
  if (race.kind != GameEndReason::last_turn) {
    line.append(progress_bar(standing.percent.value_or(0), style)).add("  ");
  }
  return line.add(progress_text(view, race, standing))
      .add(standing.is_near ? ": near!" : "", style);
}

}  // namespace

std::string progress_text(const game::View& view, const game::VictoryRace& race,
                          const game::VictoryStanding& standing) {
  switch (race.kind) {
    case GameEndReason::declared:
      if (standing.building) {
        return "building " + title_of(view.rules().buildings[standing.building]);
      }
      return standing.count > 0 ? counted(standing.count, "tech") + " to go" : "has the techs";
    case GameEndReason::space_race:
      return standing.arrival_year ? "a spaceship due in " +
                                         counted(*standing.arrival_year - view.date().year, "year")
                                   : counted(standing.count, "spaceship part");
    case GameEndReason::culture: return fmt::format("{} culture", standing.count);
    case GameEndReason::conquest: return fmt::format("{} of the known cities", standing.count);
    case GameEndReason::last_turn:
    case GameEndReason::draw: break;
  }
  return fmt::format("a score of {}", standing.count);
}

void report_victory(const game::View& view, TextPage& page) {
  for (game::VictoryRace& race : view.victory_races()) {
    page.add_heading(race_title(view, race));
    std::ranges::stable_sort(race.standings, std::greater(), [](const game::VictoryStanding& each) {
      return std::pair(each.percent, each.count);
    });
    int unknown = 0;
    for (const game::VictoryStanding& standing : race.standings) {
      if (standing.player == view.me() || standing.is_near || standing.count > 0 ||
          standing.percent > 0) {
        page.add(standing_line(view, race, standing));
      } else if (!standing.percent) {
        ++unknown;
      }
    }
    if (unknown > 0) {
      page.add_text(fmt::format("Nothing is known of {}.", counted(unknown, "rival")), style::faint,
                    "  ");
    }
  }
  page.add({});
  page.add_text("An embassy shows a rival's progress. Everybody hears of one who is near.",
                style::faint);
}

}  // namespace civrules::console
