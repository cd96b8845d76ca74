#include "console/reports.hpp"

#include <algorithm>

#include "command/name_scope.hpp"
#include "console/encyclopedia.hpp"
#include "console/guidance.hpp"
#include "console/labels.hpp"
#include "console/prose.hpp"
#include "console/sentences.hpp"
#include "mechanics/player/tech_tree.hpp"

namespace civrules::console {
namespace {

using command::tile_text;

/// The units, buildings and governments that require the tech. If there are none, the techs that
/// do.
std::string tech_benefits(const Ruleset& rules, TechId tech) {
  std::vector<std::string> titles;
  for (const UnitType& type : rules.unit_types) {
    if (type.tech_req == tech && tech != tech_none) {
      titles.push_back(title_of(type));
    }
  }
  const std::vector<std::string> allowed =
      things_allowed_by(rules, RequirementKind::tech, tech.value());
  titles.insert(titles.end(), allowed.begin(), allowed.end());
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

void add_seen_unit(const game::View& view, const game::SeenUnit& unit, Page& page) {
  const UnitType& type = view.rules().unit_types[unit.type];
  const std::string state =
      view.owns(unit.id) ? unit_activity_text(view, unit.id) : view.name(unit.owner);
  page.add_text(fmt::format("{} {} ({}): attack {}, defence {}, hp {}/{}", title_of(type),
                            command::unit_label(unit.id), state, type.attack, type.defense,
                            unit.hit_points, type.hit_points));
}

/// Empty for an action that is free.
std::string price_text(const game::View& view, const game::Act& act) {
  const std::optional<Action> action = view.rules().actions[act.action].acts_as;
  if (!action) {
    return "";
  }
  const std::optional<int> price = view.price(act.unit, *action, act.target);
  return price ? std::to_string(*price) : "";
}

}  // namespace

void list_units(const game::View& view, Page& page) {
  std::vector<UnitId> units = view.player().units;
  if (units.empty()) {
    page.add_text("You have no units.");
    return;
  }
  std::ranges::sort(units);
  TextTable table({"Unit", "At", ">Moves", ">Hp", "Rank", "Home", "Doing"});
  for (const UnitId id : units) {
    const Unit& unit = view.unit(id);
    const auto& levels = view.type_of(id).veteran_levels;
    table.add(
        {unit_title(view, id), tile_text(view.grid(), unit.tile),
         moves_text(view.rules(), unit.moves), std::to_string(unit.hit_points),
         unit.veteran > 0 ? levels.at(static_cast<std::size_t>(unit.veteran)).name : "",
         view.owns(unit.home) ? view.data(unit.home).name : "",
         Line(unit_activity_text(view, id), view.needs_orders(id) ? style::notice : style::plain)});
  }
  table.write_to(page);
  page.add_text(fmt::format("`{}` puts that unit in focus.", command::unit_label(units.front())),
                style::faint);
}

void offer_techs(const game::View& view, TechId advised, Page& page) {
  const Ruleset& rules = view.rules();
  TextTable table({"   Tech", ">Bulbs", ">Takes", "Allows"});
  // The bulbs gathered so far count toward any tech, as long as switching has no penalty.
  const bool is_free = view.research().just_discovered || !view.player().researching;
  for (const TechId tech : view.researchable()) {
    const int gathered = is_free || tech == view.player().researching ? view.research().bulbs : 0;
    const std::string word =
        tech == future_tech ? "future" : command::as_word(rules.techs[tech].name);
    table.add({page.offer(tech_title(rules, tech), "research " + word, tech == advised),
               std::to_string(view.tech_cost(tech)),
               turns_needed_text(view.tech_cost(tech) - gathered, bulbs_per_turn(view)),
               tech_benefits(rules, tech)});
  }
  table.write_to(page);
  page.add_text("`goal NAME` aims at any tech, and then you are not asked on the way.",
                style::faint);
}

void list_techs(const game::View& view, TechId advised, Page& page) {
  const Ruleset& rules = view.rules();
  std::vector<std::string> known;
  for (const TechId tech : view.player().techs - TechSet{tech_none}) {
    known.push_back(title_of(rules.techs[tech]));
  }
  page.add_text(known.empty() ? "nothing yet" : join_list(known, "and"), style::plain,
                "Known        ");
  if (const TechId tech = view.player().researching) {
    page.add_text(fmt::format("{}, {}/{} bulbs, {:+} a turn", tech_title(rules, tech),
                              view.research().bulbs, view.tech_cost(tech), bulbs_per_turn(view)),
                  style::plain, "Researching  ");
  }
  if (const TechId goal = view.research().goal) {
    page.add_text(fmt::format("{}, {} away", tech_title(rules, goal),
                              counted(view.techs_toward(goal).size(), "tech")),
                  style::plain, "Goal         ");
  }
  offer_techs(view, advised, page);
}

void report_government(const game::View& view, Page& page) {
  const Ruleset& rules = view.rules();
  const game::Budget budget = view.budget();
  const TaxRates rates = view.data().rates;
  page.add_text(fmt::format("science {}%, tax {}%, luxury {}%; none may pass {}%", rates.science,
                            rates.tax, rates.luxury, view.max_rate()),
                style::plain, "Rates    ");
  page.add_text(fmt::format("{}; each turn brings {} and costs {}", view.data().gold, budget.income,
                            budget.upkeep),
                style::plain, "Gold     ");
  page.add_text(fmt::format("{} a turn", counted(bulbs_per_turn(view), "bulb")), style::plain,
                "Science  ");
  for (const MultiplierId id : rules.multipliers.ids()) {
    const Multiplier& policy = rules.multipliers[id];
    page.add_text(
        fmt::format("{} is {}, from {} to {} in steps of {}", policy.name,
                    view.player().multipliers[id], policy.start, policy.stop, policy.step),
        style::plain, "Policy   ");
  }
  TextTable table({"Government", "", ""});
  for (const GovernmentId id : rules.governments.ids()) {
    const std::string needs = "needs " + in_words(rules, rules.governments[id].reqs);
    Line state = view.can_adopt(id) ? Line("open to you", style::good) : Line(needs, style::faint);
    if (id == view.player().government || id != rules.revolution_government) {
      table.add({title_of(rules.governments[id]), id == view.player().government ? "yours" : state,
                 first_sentence(rules.governments[id].help)});
    }
  }
  table.write_to(page);
  page.add_text("Change them with `rates SCIENCE TAX` and `revolution NAME`.", style::faint);
}

void report_tile(const game::View& view, TileId tile, UnitId focus, Page& page) {
  const std::string place = tile_text(view.grid(), tile);
  if (!view.knows(tile)) {
    page.add_text(fmt::format("You know nothing of {}.", place));
    return;
  }
  const PlayerId owner = view.owner(tile);
  const Outputs yield = view.output(tile);
  page.add_text(fmt::format("{}: {}; {} food, {}, {} trade{}{}", place, ground_text(view, tile),
                            yield[Output::food], counted(yield[Output::shield], "shield"),
                            yield[Output::trade], owner ? "; land of " + view.name(owner) : "",
                            view.sees(tile) ? "" : "; out of sight"));
  if (const auto city = view.city_at(tile)) {
    page.add_text(fmt::format("{} ({}): size {}, {}", city->name, view.name(city->owner),
                              city->size, city->occupied ? "with units inside" : "empty"));
  }
  for (const game::SeenUnit& unit : view.units_at(tile)) {
    add_seen_unit(view, unit, page);
  }
  if (!focus) {
    return;
  }
  if (const std::string odds = odds_text(view, focus, tile); !odds.empty()) {
    page.add_text(fmt::format("An attack by {} wins {}.", unit_title(view, focus), odds),
                  style::notice);
  } else if (const auto path = view.find_path(view.traveller(focus), tile);
             path && !path->steps.empty()) {
    page.add_text(
        fmt::format("{} would get there {}.", unit_title(view, focus),
                    path->turns == 0 ? "this turn" : "in " + counted(path->turns, "turn")));
  }
}

void list_actions(const game::View& view, UnitId unit, Page& page) {
  TextTable table({"   Action", ">Gold"});
  bool has_secret_price = false;
  for (const TileId tile : view.grid().within(view.unit(unit).tile, 1)) {
    for (const game::Act& act : view.actions_at(unit, tile)) {
      const ActionType& action = view.rules().actions[act.action];
      std::string line = action.name;
      line += tile == view.unit(unit).tile ? "" : " " + tile_text(view.grid(), tile);
      line += act.target.unit ? " unit " + command::unit_label(act.target.unit) : "";
      std::string typed = fmt::format("do {} {}", command::unit_label(unit), line);
      std::string price = price_text(view, act);
      if (!price.empty() && civrules::has_secret_price(*action.acts_as)) {
        // A choice from the menu never costs more than it shows.
        typed += " offer " + price;
        price += '+';
        has_secret_price = true;
      }
      table.add({page.offer(line, typed), price});
    }
  }
  if (table.empty()) {
    page.add_text(fmt::format("{} has no action here.", unit_title(view, unit)));
  } else {
    table.write_to(page);
  }
  if (has_secret_price) {
    page.add_text(
        "A price with + is the least that it can be, and all that the menu offers. To offer more: "
        "`do ACTION X,Y offer GOLD`.",
        style::faint);
  }
}

std::string ending_text(const game::View& view) {
  const game::Ending& ending = *view.ending();
  std::vector<std::string> winners;
  for (const PlayerId winner : ending.winners) {
    winners.push_back(winner == view.me() ? "you" : "the " + view.name(winner));
  }
  std::string_view how;
  switch (ending.reason) {
    case game::EndReason::conquest: how = " by conquest"; break;
    case game::EndReason::culture: how = " by culture"; break;
    case game::EndReason::last_turn: how = " on the last turn"; break;
    case game::EndReason::space_race: how = " in the race to space"; break;
    case game::EndReason::declared:
    case game::EndReason::draw: break;
  }
  return fmt::format("The game is over: {} won{}. Your score is {}.",
                     winners.empty() ? "nobody" : join_list(winners, "and"), how, view.score());
}

}  // namespace civrules::console
