#include <algorithm>
#include <array>
#include <limits>

#include "command/verb_table.hpp"
#include "mechanics/player/tech_tree.hpp"

namespace civrules::command {
namespace {

using namespace game;

constexpr int largest = std::numeric_limits<int>::max();

// A unit's commands.

template <class ToTile>
void spell_way(Syntax& s, ToTile& order) {
  s.doer(order.unit);
  s(order.to);
}

template <class Plain>
void spell_unit(Syntax& s, Plain& order) {
  s.doer(order.unit);
}

void spell_extra(Syntax& s, UnitTask& task) {
  if (s.more(bool(task.extra))) {
    s.name(task.extra, "extra", s.rules().extras);
  }
}

template <Activity Which>
void spell_task(Syntax& s, SetActivity& order) {
  s.doer(order.unit);
  s.fixed(order.task.activity, Which);
  spell_extra(s, order.task);
}

void spell_activity(Syntax& s, SetActivity& order) {
  s.doer(order.unit);
  s.term(order.task.activity, "activity");
  spell_extra(s, order.task);
}

/// An action that has a verb of its own.
template <Action Which>
void spell_deed(Syntax& s, Act& order) {
  s.doer(order.unit);
  s.fixed(order.action, id_of(Which));
  s.fixed(order.target.unit, {});
  s.fixed(order.target.building, {});
  s.fixed(order.target.tech, {});
  s.fixed(order.target.offer, {});
  if constexpr (Which == Action::attack) {
    s.fixed(order.name, {});
    s(order.target.tile);
  } else {
    s.fixed(order.target.tile, {});
    if (Which != Action::found_city) {
      s.fixed(order.name, {});
    } else if (s.more(!order.name.empty())) {
      s.phrase(order.name, "name");
    }
  }
}

void spell_tech(Syntax& s, TechId& tech) {
  if (s.keyword("future", tech == future_tech)) {
    tech = future_tech;
  } else {
    s.name(tech, "tech", s.rules().techs);
  }
}

void spell_action(Syntax& s, Act& order) {
  s.doer(order.unit);
  s.name(order.action, "action", s.rules().actions);
  TargetChoice& target = order.target;
  s.optional(target.tile);
  if (s.keyword("unit", bool(target.unit))) {
    s(target.unit);
  }
  if (s.keyword("building", bool(target.building))) {
    s.name(target.building, "building", s.rules().buildings);
  }
  if (s.keyword("tech", bool(target.tech))) {
    spell_tech(s, target.tech);
  }
  if (s.keyword("offer", target.offer.has_value())) {
    int gold = target.offer.value_or(0);
    s.number(gold, "gold", 0, std::numeric_limits<int>::max());
    target.offer = gold;
  }
  if (s.keyword("name", !order.name.empty())) {
    s.phrase(order.name, "name");
  }
}

void spell_load(Syntax& s, Load& order) {
  s.doer(order.unit);
  if (s.keyword("onto", bool(order.transport)) || s.more(false)) {
    s(order.transport);
  }
}

void spell_name(Syntax& s, NameUnit& order) {
  s.doer(order.unit);
  s.phrase(order.name, "name");
}

// A city's commands.

void spell_build(Syntax& s, SetProduction& order) {
  s.doer(order.city);
  s(order.item);
}

void spell_queue(Syntax& s, SetWorklist& order) {
  s.doer(order.city);
  if (!s.keyword("none", false)) {
    s.list(order.items, [&](BuildItem& item) { s(item); });
  }
}

void spell_buy(Syntax& s, Buy& order) {
  s.doer(order.city);
}

void spell_sell(Syntax& s, Sell& order) {
  s.doer(order.city);
  s.name(order.building, "building", s.rules().buildings);
}

template <bool Works>
void spell_worker(Syntax& s, SetWorker& order) {
  s.doer(order.city);
  s.fixed(order.works, Works);
  s(order.tile);
}

void spell_specialist(Syntax& s, ChangeSpecialist& order) {
  s.doer(order.city);
  s.name(order.from, "specialist", s.rules().specialists);
  s.name(order.to, "specialist", s.rules().specialists);
}

void spell_arrange(Syntax& s, ArrangeWorkers& order) {
  s.doer(order.city);
  for (std::size_t i = 0; s.more(order.weights && i < all_outputs.size()); ++i) {
    Outputs& weights = order.weights ? *order.weights : order.weights.emplace();
    Output output = all_outputs[i % all_outputs.size()];
    s.term(output, "output");
    s.number(weights[output], "weight", -largest, largest);
  }
}

void spell_rename(Syntax& s, RenameCity& order) {
  s.doer(order.city);
  s.phrase(order.name, "name");
}

void spell_disbanding(Syntax& s, AllowDisbanding& order) {
  s.doer(order.city);
  std::size_t answer = order.allowed ? 1 : 0;
  s.choice(answer, "answer", name_list("no", "yes"));
  order.allowed = answer == 1;
}

// A player's commands.

template <class Plain>
void spell_player(Syntax& s, Plain& /*order*/) {
  s.doer();
}

void spell_rates(Syntax& s, SetRates& order) {
  s.doer();
  s.number(order.rates.science, "science rate", 0, 100);
  s.number(order.rates.tax, "tax rate", 0, 100);
  if (s.more(true)) {
    s.number(order.rates.luxury, "luxury rate", 0, 100);
  } else {
    order.rates.luxury = std::max(0, 100 - order.rates.science - order.rates.tax);
  }
}

void spell_research(Syntax& s, SetResearch& order) {
  s.doer();
  spell_tech(s, order.tech);
}

void spell_goal(Syntax& s, SetGoal& order) {
  s.doer();
  if (!s.keyword("none", !order.tech)) {
    spell_tech(s, order.tech);
  }
}

void spell_revolution(Syntax& s, ChangeGovernment& order) {
  s.doer();
  s.name(order.government, "government", s.rules().governments);
}

void spell_policy(Syntax& s, SetMultiplier& order) {
  s.doer();
  s.name(order.multiplier, "policy", s.rules().multipliers);
  s.number(order.value, "value", -largest, largest);
}

void spell_clause(Syntax& s, Clause& clause, PlayerId other) {
  const bool asked = s.keyword("ask", clause.giver == other);
  if (!asked) {
    s.keyword("give", !clause.is_pact());
  }
  clause.giver = asked ? other : s.actor();
  s.term(clause.kind, "clause");
  if (clause.kind == ClauseKind::gold) {
    s.number(clause.value, "amount", 1, largest);
  } else if (clause.kind == ClauseKind::tech) {
    TechId tech(clause.value);
    spell_tech(s, tech);
    clause.value = tech.value();
  } else if (clause.kind == ClauseKind::city) {
    CityId city(clause.value);
    s(city);
    clause.value = city.value();
  }
}

void spell_proposal(Syntax& s, Propose& order) {
  s.doer();
  s(order.to);
  s.list(order.clauses, [&](Clause& clause) { spell_clause(s, clause, order.to); });
}

template <bool Accepts>
void spell_answer(Syntax& s, Answer& order) {
  s.doer();
  s.fixed(order.accept, Accepts);
  s(order.from);
}

void spell_cancel(Syntax& s, CancelTreaty& order) {
  s.doer();
  s(order.with);
}

void spell_unshare(Syntax& s, WithdrawVision& order) {
  s.doer();
  s(order.from);
}

using enum Verb::Group;

/// The general verbs, `activity` and `do`, come after their special cases.
constexpr std::array player_table{
    row<spell_way<Move>>("move", unit, "X,Y", "Step to the next tile, attacking any enemy there."),
    row<spell_way<GoTo>>("goto", unit, "X,Y", "Travel there, over as many turns as it takes."),
    row<spell_unit<Explore>>("explore", unit, "", "Seek out the unknown, turn after turn."),
    row<spell_unit<AutoWork>>("auto", unit, "", "Improve the land around your cities from now on."),
    row<spell_deed<Action::found_city>>("found", unit, "[NAME]", "Found a city here."),
    row<spell_task<Activity::fortifying>>("fortify", unit, "", "Dig in, and defend better."),
    row<spell_task<Activity::sentry>>("sentry", unit, "", "Sleep until an enemy comes near."),
    row<spell_task<Activity::idle>>("wake", unit, "", "Stop what it is doing."),
    row<spell_task<Activity::road>>("road", unit, "[EXTRA]", "Build a road, or a better one."),
    row<spell_task<Activity::irrigate>>("irrigate", unit, "[EXTRA]", "Water the tile for food."),
    row<spell_task<Activity::mine>>("mine", unit, "[EXTRA]", "Dig a mine for shields."),
    row<spell_task<Activity::base>>("base", unit, "[EXTRA]", "Build a fort or another base."),
    row<spell_task<Activity::cultivate>>("cultivate", unit, "", "Clear or drain the terrain."),
    row<spell_task<Activity::plant>>("plant", unit, "", "Plant the terrain, as with a forest."),
    row<spell_task<Activity::transform>>("transform", unit, "", "Reshape the terrain."),
    row<spell_task<Activity::pollution>>("clean", unit, "[EXTRA]", "Clean up pollution."),
    row<spell_task<Activity::fallout>>("decontaminate", unit, "[EXTRA]", "Clean up fallout."),
    row<spell_task<Activity::pillage>>("pillage", unit, "[EXTRA]", "Destroy what is built here."),
    row<spell_task<Activity::convert>>("convert", unit, "", "Turn into its other form."),
    row<spell_activity>("activity", unit, "NAME [EXTRA]", "Start an activity by its rule name."),
    row<spell_deed<Action::attack>>("attack", unit, "X,Y", "Attack the units on the next tile."),
    row<spell_deed<Action::join_city>>("join", unit, "", "Add its people to this city."),
    row<spell_deed<Action::home_city>>("home", unit, "", "Make this city its home."),
    row<spell_deed<Action::upgrade_unit>>("upgrade", unit, "", "Pay to make it a newer type."),
    row<spell_deed<Action::disband_unit>>("disband", unit, "", "Dismiss it for good."),
    row<spell_action>(
        "do", unit, "ACTION [X,Y] [unit UNIT] [building NAME] [tech NAME] [offer GOLD] [name NAME]",
        "Perform any action of the ruleset."),
    row<spell_load>("load", unit, "[onto UNIT]", "Board a transport on this tile."),
    row<spell_unit<Unload>>("unload", unit, "", "Leave its transport."),
    row<spell_name>("name", unit, "NAME", "Give it a name to go by."),

    row<spell_build>("build", city, "ITEM", "Change what it is building."),
    row<spell_queue>("queue", city, "ITEM...|none", "Say what it builds afterwards."),
    row<spell_buy>("buy", city, "", "Pay gold to finish what it is building."),
    row<spell_sell>("sell", city, "BUILDING", "Sell one of its buildings."),
    row<spell_worker<true>>("work", city, "X,Y", "Send a specialist to work the tile."),
    row<spell_worker<false>>("unwork", city, "X,Y", "Make the tile's worker a specialist."),
    row<spell_specialist>("specialist", city, "FROM TO", "Give a specialist another trade."),
    row<spell_arrange>("arrange", city, "[OUTPUT WEIGHT]...",
                       "Place all citizens anew, favouring the weightiest outputs."),
    row<spell_rename>("rename", city, "NAME", "Give it a new name."),
    row<spell_disbanding>("expendable", city, "yes|no",
                          "Say whether a unit may take its last citizen."),

    row<spell_research>("research", player, "TECH|future", "Choose what to research."),
    row<spell_goal>("goal", player, "TECH|none", "Research whatever leads to this."),
    row<spell_rates>("rates", player, "SCIENCE TAX [LUXURY]", "Share out your trade, in percent."),
    row<spell_revolution>("revolution", player, "GOVERNMENT", "Change your government."),
    row<spell_policy>("policy", player, "NAME VALUE", "Set one of the ruleset's policies."),
    row<spell_proposal>("propose", player, "OTHER [give|ask] CLAUSE...",
                        "Offer a treaty. A clause is cease-fire, peace, alliance, gold N, "
                        "tech NAME, city NAME, map, seamap, vision or embassy."),
    row<spell_answer<true>>("accept", player, "OTHER", "Sign that player's proposal."),
    row<spell_answer<false>>("decline", player, "OTHER", "Turn down that player's proposal."),
    row<spell_cancel>("cancel", player, "OTHER", "Leave an alliance, or else declare war."),
    row<spell_unshare>("unshare", player, "OTHER", "Stop sharing your vision."),
    row<spell_player<LaunchSpaceship>>("launch", player, "", "Launch your spaceship."),
    row<spell_player<Surrender>>("surrender", player, "", "Give up the game."),
    row<spell_player<EndTurn>>("done", player, "", "End your turn."),
};
static_assert(has_verbs<player_table, 0, position_of<AdvanceTurn>()>());

}  // namespace

std::span<const Verb> player_verbs() {
  return player_table;
}

}  // namespace civrules::command
