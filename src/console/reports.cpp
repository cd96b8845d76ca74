#include "console/reports.hpp"

#include <algorithm>

#include "command/scope.hpp"
#include "console/encyclopedia.hpp"
#include "console/labels.hpp"
#include "console/prose.hpp"

namespace civrules::console {
namespace {

using command::tile_text;
using Words = std::vector<std::string>;

std::string clause_text(const game::View& view, const game::Clause& clause) {
  std::string what(name_of(clause.kind));
  if (clause.kind <= game::ClauseKind::alliance) {
    return what;
  }
  if (clause.kind == game::ClauseKind::gold) {
    what = fmt::format("{} gold", clause.value);
  } else if (clause.kind == game::ClauseKind::tech) {
    what = tech_title(view.rules(), TechId(clause.value));
  } else if (clause.kind == game::ClauseKind::city) {
    const auto cities = view.known_cities();
    const auto city = std::ranges::find(cities, CityId(clause.value), &game::KnownCity::id);
    what = city != cities.end() ? city->name : "a city";
  }
  return fmt::format("{} from {}", what, clause.giver == view.me() ? "you" : "them");
}

void add_proposals(const game::View& view, Page& page) {
  for (const game::Proposal& proposal : view.proposals()) {
    Words clauses;
    for (const game::Clause& clause : proposal.clauses) {
      clauses.push_back(clause_text(view, clause));
    }
    const std::string terms = join_list(clauses, "and");
    if (proposal.to == view.me()) {
      page.add_text(fmt::format("{0} propose {1}: `accept {0}` or `decline {0}`.",
                                view.name(proposal.from), terms),
                    look::notice);
    } else {
      page.add_text(fmt::format("You have proposed {} to {}.", terms, view.name(proposal.to)));
    }
  }
}

std::vector<Line> rival_row(const game::View& view, const game::Rival& rival) {
  std::string relation =
      lower_case(rival.identity.alive ? name_of(rival.stance.state) : "destroyed");
  relation += rival.turns_left > 0 ? ", " + counted(rival.turns_left, "turn") : "";
  std::vector<Line> cells{rival.name,
                          {relation, view.is_enemy(rival.id) ? look::bad : look::plain}};
  if (const auto& known = rival.intelligence) {
    cells.insert(cells.end(),
                 {title_of(view.rules().governments[known->government]),
                  std::to_string(known->cities), std::to_string(known->techs.size() - 1),
                  std::to_string(known->gold), std::to_string(known->score)});
  }
  return cells;
}

/// The units, buildings and governments that name the tech.
std::string tech_gifts(const Ruleset& rules, TechId tech) {
  Words titles;
  for (const UnitType& type : rules.unit_types) {
    if (type.tech_req == tech && tech != tech_none) {
      titles.push_back(title_of(type));
    }
  }
  const Words allowed = things_allowed_by(rules, RequirementKind::tech, tech.value());
  titles.insert(titles.end(), allowed.begin(), allowed.end());
  return join_list(titles, "and");
}

void add_sighting(const game::View& view, const game::SeenUnit& unit, Page& page) {
  const UnitType& type = view.rules().unit_types[unit.type];
  const std::string state =
      view.owns(unit.id) ? unit_occupation(view, unit.id) : view.name(unit.owner);
  page.add_text(fmt::format("{} {} ({}): attack {}, defence {}, hp {}/{}", title_of(type),
                            command::unit_label(unit.id), state, type.attack, type.defense,
                            unit.hit_points, type.hit_points));
}

}  // namespace

void list_units(const game::View& view, Page& page) {
  std::vector<UnitId> units = view.player().units;
  if (units.empty()) {
    page.add_text("You have no units.");
    return;
  }
  std::ranges::sort(units);
  Table table({"Unit", "At", ">Moves", ">Hp", "Rank", "Home", "Doing"});
  for (const UnitId id : units) {
    const Unit& unit = view.unit(id);
    const auto& levels = view.type_of(id).veteran_levels;
    table.add(
        {unit_title(view, id), tile_text(view.grid(), unit.tile),
         moves_text(view.rules(), unit.moves), std::to_string(unit.hit_points),
         unit.veteran > 0 ? levels.at(static_cast<std::size_t>(unit.veteran)).name : "",
         view.owns(unit.home) ? view.data(unit.home).name : "",
         Line(unit_occupation(view, id), view.needs_orders(id) ? look::notice : look::plain)});
  }
  table.write_to(page);
  page.add_text(
      fmt::format("`select {}` puts a unit in focus.", command::unit_label(units.front())),
      look::faint);
}

void list_players(const game::View& view, Page& page) {
  const Player& me = view.player();
  Table table({"Player", "Relation", "Government", ">Cities", ">Techs", ">Gold", ">Score"});
  table.add({view.name(view.me()), "you", title_of(view.rules().governments[me.government]),
             std::to_string(me.cities.size()), std::to_string(me.tech_count()),
             std::to_string(view.data().gold), std::to_string(view.score())});
  for (const PlayerId other : view.others()) {
    if (const game::Rival rival = view.rival(other);
        rival.identity.barbarian == BarbarianKind::none) {
      table.add(rival_row(view, rival));
    }
  }
  table.write_to(page);
  add_proposals(view, page);
  page.add_text("An embassy shows a rival's figures. See `help diplomacy`.", look::faint);
}

void list_techs(const game::View& view, Page& page) {
  const Ruleset& rules = view.rules();
  Words known;
  for (const TechId tech : view.player().techs - TechSet{tech_none}) {
    known.push_back(title_of(rules.techs[tech]));
  }
  const std::string current = research_text(view);
  page.add_text(known.empty() ? "nothing yet" : join_list(known, "and"), look::plain,
                "Known        ");
  page.add_text(current.empty() ? "nothing" : current, look::plain, "Researching  ");
  if (const TechId goal = view.research().goal) {
    page.add_text(fmt::format("{}, {} away", tech_title(rules, goal),
                              counted(view.techs_toward(goal).size(), "tech")),
                  look::plain, "Goal         ");
  }
  Table table({"Within reach", ">Bulbs", "Allows"});
  for (const TechId tech : view.researchable()) {
    table.add(
        {tech_title(rules, tech), std::to_string(view.tech_cost(tech)), tech_gifts(rules, tech)});
  }
  table.write_to(page);
  page.add_text("`research NAME` picks one; `goal NAME` aims at any tech.", look::faint);
}

void report_government(const game::View& view, Page& page) {
  const Ruleset& rules = view.rules();
  const game::Budget budget = view.budget();
  const game::Rates rates = view.data().rates;
  page.add_text(fmt::format("science {}%, tax {}%, luxury {}%; none may pass {}%", rates.science,
                            rates.tax, rates.luxury, view.max_rate()),
                look::plain, "Rates    ");
  page.add_text(fmt::format("{}; each turn brings {} and costs {}", view.data().gold, budget.income,
                            budget.upkeep),
                look::plain, "Gold     ");
  page.add_text(fmt::format("{} a turn", counted(bulbs_per_turn(view), "bulb")), look::plain,
                "Science  ");
  for (const MultiplierId id : rules.multipliers.ids()) {
    const Multiplier& policy = rules.multipliers[id];
    page.add_text(
        fmt::format("{} is {}, from {} to {} in steps of {}", policy.name,
                    view.player().multipliers[id], policy.start, policy.stop, policy.step),
        look::plain, "Policy   ");
  }
  Table table({"Government", ""});
  for (const GovernmentId id : rules.governments.ids()) {
    const std::string needs = "needs " + in_words(rules, rules.governments[id].reqs);
    Line state = view.can_adopt(id) ? Line("open to you", look::good) : Line(needs, look::faint);
    if (id == view.player().government || id != rules.revolution_government) {
      table.add(
          {title_of(rules.governments[id]), id == view.player().government ? "yours" : state});
    }
  }
  table.write_to(page);
  page.add_text("Change them with `rates SCIENCE TAX` and `revolution NAME`.", look::faint);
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
    add_sighting(view, unit, page);
  }
  if (!focus) {
    return;
  }
  if (const auto odds = view.odds(focus, tile)) {
    page.add_text(fmt::format("{} would win an attack {:.0f}% of the time.",
                              unit_title(view, focus), 100 * odds->win_chance),
                  look::notice);
  } else if (const auto path = view.find_path(view.traveller(focus), tile);
             path && !path->steps.empty()) {
    page.add_text(
        fmt::format("{} would get there {}.", unit_title(view, focus),
                    path->turns == 0 ? "this turn" : "in " + counted(path->turns, "turn")));
  }
}

void list_actions(const game::View& view, UnitId unit, Page& page) {
  Table table({"Type", ">Gold"});
  for (const TileId tile : view.grid().within(view.unit(unit).tile, 1)) {
    for (const game::Act& act : view.actions_at(unit, tile)) {
      const ActionType& action = view.rules().actions[act.action];
      const auto price =
          action.acts_as ? view.price(unit, *action.acts_as, act.target) : std::nullopt;
      std::string line = "do " + action.name;
      line += tile == view.unit(unit).tile ? "" : " " + tile_text(view.grid(), tile);
      line += act.target.unit ? " unit " + command::unit_label(act.target.unit) : "";
      table.add({Line(line, look::typed), price ? std::to_string(*price) : ""});
    }
  }
  if (table.empty()) {
    page.add_text(fmt::format("{} has no action here.", unit_title(view, unit)));
  } else {
    table.write_to(page);
  }
}

std::string ending_text(const game::View& view) {
  const game::Ending& ending = *view.ending();
  Words winners;
  for (const PlayerId winner : ending.winners) {
    winners.push_back(winner == view.me() ? "you" : view.name(winner));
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
