#include "console/reports/empire_reports.hpp"

#include <fmt/core.h>

#include "command/word_reader.hpp"
#include "command/words.hpp"
#include "console/text/labels.hpp"
#include "console/text/string_helpers.hpp"
#include "help/encyclopedia.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "rules/words/condition_words.hpp"

namespace civrules::console {

void report_infrastructure(const game::View& view, TextPage& page) {
  std::vector<std::string> prices;
  for (const Extra& extra : view.rules().extras) {
    if (extra.infrastructure_cost > 0) {
      prices.push_back(fmt::format("{} for {}", title_of(extra), extra.infrastructure_cost));
    }
  }
  if (prices.empty()) {
    return;
  }
  page.add_text(fmt::format("{}; `place EXTRA X,Y` buys {}",
                            counted(view.data().infrastructure_points, "infrastructure point"),
                            join_list(prices, "or")),
                style::plain, "Works    ");
  for (const game::ExtraPlacement& placement : view.placements()) {
    page.add_text(fmt::format("{} at {}, in {}", title_of(view.rules().extras[placement.extra]),
                              command::tile_text(view.grid(), placement.tile),
                              counted(placement.turns_left, "turn")),
                  style::plain, "Placing  ");
  }
}

std::string tech_benefits(const help::Encyclopedia& encyclopedia, TechId tech) {
  const Ruleset& rules = encyclopedia.rules();
  std::vector<std::string> titles;
  for (const DefinitionRef allowed : encyclopedia.allowed_by(tech)) {
    titles.push_back(title_of(definition_of(rules, allowed)));
  }
  if (!titles.empty() || tech == future_tech) {
    return join_list(titles, "and");
  }
  for (const Tech& later : rules.techs) {
    if (!later.disabled && (later.req1 == tech || later.req2 == tech)) {
      titles.push_back(title_of(later));
    }
  }
  return titles.empty() ? "" : "the way to " + join_list(titles, "and");
}

std::string research_time_text(const game::View& view, TechId tech) {
  // The bulbs gathered so far count toward any tech, as long as switching has no penalty.
  const bool is_free = view.research().just_discovered || !view.player().researching;
  const int gathered = is_free || tech == view.player().researching ? view.bulbs() : 0;
  return turns_needed_text(view.tech_cost(tech) - gathered, bulbs_per_turn(view));
}

void offer_techs(const game::View& view, TechId advised, TextPage& page) {
  const Ruleset& rules = view.rules();
  const help::Encyclopedia encyclopedia(rules);
  TextTable table({"   Tech", ">Bulbs", ">Takes", "Allows"});
  for (const TechId tech : view.researchable()) {
    const std::string word =
        tech == future_tech ? "future" : command::as_word(rules.techs[tech].name);
    table.add({page.offer(tech_title(rules, tech), "research " + word, tech == advised),
               std::to_string(view.tech_cost(tech)), research_time_text(view, tech),
               tech_benefits(encyclopedia, tech)});
  }
  table.write_to(page);
  page.add_text("`goal NAME` aims at any tech, and then you are not asked on the way.",
                style::faint);
}

void list_techs(const game::View& view, TechId advised, TextPage& page) {
  const Ruleset& rules = view.rules();
  std::vector<std::string> known;
  for (const TechId tech : view.player().techs - TechSet{tech_none}) {
    known.push_back(title_of(rules.techs[tech]));
  }
  page.add_text(known.empty() ? "nothing yet" : join_list(known, "and"), style::plain,
                "Known        ");
  if (const TechId tech = view.player().researching) {
    page.add_text(fmt::format("{}, {}/{} bulbs, {:+} a turn", tech_title(rules, tech), view.bulbs(),
                              view.tech_cost(tech), bulbs_per_turn(view)),
                  style::plain, "Researching  ");
  }
  if (const TechId goal = view.research().goal) {
    page.add_text(fmt::format("{}, {} away", tech_title(rules, goal),
                              counted(view.techs_toward(goal).size(), "tech")),
                  style::plain, "Goal         ");
  }
  offer_techs(view, advised, page);
}

void report_government(const game::View& view, TextPage& page) {
  const Ruleset& rules = view.rules();
  const game::Budget budget = view.budget();
  const TaxRates rates = view.data().rates;
  page.add_text(fmt::format("science {}%, tax {}%, luxury {}%; none may pass {}%", rates.science,
                            rates.tax, rates.luxury, view.max_rate()),
                style::plain, "Rates    ");
  page.add_text(fmt::format("{}; each turn brings {} and costs {}", view.player().gold,
                            budget.income, budget.upkeep),
                style::plain, "Gold     ");
  page.add_text(fmt::format("{} a turn", counted(bulbs_per_turn(view), "bulb")), style::plain,
                "Science  ");
  report_infrastructure(view, page);
  for (const MultiplierId id : rules.multipliers.ids()) {
    const Multiplier& policy = rules.multipliers[id];
    page.add_text(
        fmt::format("{} is {}, from {} to {} in steps of {}", policy.name,
                    view.player().multipliers[id], policy.start, policy.stop, policy.step),
        style::plain, "Policy   ");
  }
  TextTable table({"Government", "", ""});
  for (const GovernmentId id : rules.governments.ids()) {
    const std::string needs = "needs " + in_words(rules, rules.governments[id].reqs).plain();
    StyledLine state = view.can_adopt(id) ? StyledLine("open to you", style::good)
                                          : StyledLine(needs, style::faint);
    if (id == view.player().government || id != rules.revolution_government) {
      table.add({title_of(rules.governments[id]), id == view.player().government ? "yours" : state,
                 first_sentence(rules.governments[id].help)});
    }
  }
  table.write_to(page);
  page.add_text("Change them with `rates SCIENCE TAX` and `revolution NAME`.", style::faint);
}

std::string ending_text(const game::View& view) {
  const game::GameEnding& ending = *view.ending();
  std::vector<std::string> winners;
  for (const PlayerId winner : ending.winners) {
    winners.push_back(winner == view.me() ? "you" : "the " + view.name(winner));
  }
  std::string_view how;
  switch (ending.reason) {
    case game::GameEndReason::conquest: how = " by conquest"; break;
    case game::GameEndReason::culture: how = " by culture"; break;
    case game::GameEndReason::last_turn: how = " on the last turn"; break;
    case game::GameEndReason::space_race: how = " in the race to space"; break;
    case game::GameEndReason::declared:
    case game::GameEndReason::draw: break;
  }
  return fmt::format("The game is over: {} won{}. Your score is {}.",
                     winners.empty() ? "nobody" : join_list(winners, "and"), how, view.score());
}

}  // namespace civrules::console
