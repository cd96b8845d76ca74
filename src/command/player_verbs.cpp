#include <algorithm>
#include <array>
#include <limits>

#include "command/verb_table.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "rules/wording.hpp"

namespace civrules::command {
namespace {

using namespace game;

constexpr int largest = std::numeric_limits<int>::max();

// A unit's commands.

template <class ToTile>
void destination_operands(OperandCodec& codec, ToTile& order) {
  codec.addressee(order.unit);
  codec(order.to);
}

template <class Plain>
void unit_operands(OperandCodec& codec, Plain& order) {
  codec.addressee(order.unit);
}

void extra_operands(OperandCodec& codec, UnitTask& task) {
  if (codec.more(bool(task.extra))) {
    codec.name(task.extra, "extra", codec.rules().extras);
  }
}

template <Activity Which>
void task_operands(OperandCodec& codec, SetActivity& order) {
  codec.addressee(order.unit);
  codec.fixed(order.task.activity, Which);
  extra_operands(codec, order.task);
}

void activity_operands(OperandCodec& codec, SetActivity& order) {
  codec.addressee(order.unit);
  codec.term(order.task.activity, "activity");
  extra_operands(codec, order.task);
}

/// An action that has a verb of its own.
template <Action Which>
void fixed_action_operands(OperandCodec& codec, Act& order) {
  codec.addressee(order.unit);
  codec.fixed(order.action, id_of(Which));
  codec.fixed(order.target.unit, {});
  codec.fixed(order.target.building, {});
  codec.fixed(order.target.tech, {});
  codec.fixed(order.target.offer, {});
  if constexpr (Which == Action::attack) {
    codec.fixed(order.name, {});
    codec(order.target.tile);
  } else {
    codec.fixed(order.target.tile, {});
    if (Which != Action::found_city) {
      codec.fixed(order.name, {});
    } else if (codec.more(!order.name.empty())) {
      codec.phrase(order.name, "name");
    }
  }
}

void tech_operands(OperandCodec& codec, TechId& tech) {
  if (codec.keyword("future", tech == future_tech)) {
    tech = future_tech;
  } else {
    codec.name(tech, "tech", codec.rules().techs);
  }
}

void action_operands(OperandCodec& codec, Act& order) {
  codec.addressee(order.unit);
  codec.name(order.action, "action", codec.rules().actions);
  ActionTargetChoice& target = order.target;
  codec.optional(target.tile);
  if (codec.keyword("unit", bool(target.unit))) {
    codec(target.unit);
  }
  if (codec.keyword("building", bool(target.building))) {
    codec.name(target.building, "building", codec.rules().buildings);
  }
  if (codec.keyword("tech", bool(target.tech))) {
    tech_operands(codec, target.tech);
  }
  if (codec.keyword("offer", target.offer.has_value())) {
    int gold = target.offer.value_or(0);
    codec.number(gold, "gold", 0, largest);
    target.offer = gold;
  }
  if (codec.keyword("name", !order.name.empty())) {
    codec.phrase(order.name, "name");
  }
}

void load_operands(OperandCodec& codec, Load& order) {
  codec.addressee(order.unit);
  if (codec.keyword("onto", bool(order.transport)) || codec.more(false)) {
    codec(order.transport);
  }
}

void name_operands(OperandCodec& codec, NameUnit& order) {
  codec.addressee(order.unit);
  codec.phrase(order.name, "name");
}

// A city's commands.

void build_operands(OperandCodec& codec, SetProduction& order) {
  codec.addressee(order.city);
  codec(order.item);
}

void queue_operands(OperandCodec& codec, SetWorklist& order) {
  codec.addressee(order.city);
  if (!codec.keyword("none", false)) {
    codec.list(order.items, [&](BuildItem& item) { codec(item); });
  }
}

void buy_operands(OperandCodec& codec, Buy& order) {
  codec.addressee(order.city);
}

void sell_operands(OperandCodec& codec, Sell& order) {
  codec.addressee(order.city);
  codec.name(order.building, "building", codec.rules().buildings);
}

template <bool Works>
void worker_operands(OperandCodec& codec, SetWorker& order) {
  codec.addressee(order.city);
  codec.fixed(order.works, Works);
  codec(order.tile);
}

void specialist_operands(OperandCodec& codec, ChangeSpecialist& order) {
  codec.addressee(order.city);
  codec.name(order.from, "specialist", codec.rules().specialists);
  codec.name(order.to, "specialist", codec.rules().specialists);
}

void arrange_operands(OperandCodec& codec, ArrangeWorkers& order) {
  codec.addressee(order.city);
  for (std::size_t i = 0; codec.more(order.weights && i < all_outputs.size()); ++i) {
    OutputAmounts& weights = order.weights ? *order.weights : order.weights.emplace();
    OutputType output = all_outputs[i % all_outputs.size()];
    codec.term(output, "output");
    codec.number(weights[output], "weight", -largest, largest);
  }
}

void rename_operands(OperandCodec& codec, RenameCity& order) {
  codec.addressee(order.city);
  codec.phrase(order.name, "name");
}

void disbanding_operands(OperandCodec& codec, AllowDisbanding& order) {
  codec.addressee(order.city);
  std::size_t answer = order.allowed ? 1 : 0;
  codec.choice(answer, "answer", name_list("no", "yes"));
  order.allowed = answer == 1;
}

// A player's commands.

template <class Plain>
void player_operands(OperandCodec& codec, Plain& /*order*/) {
  codec.addressee();
}

void rates_operands(OperandCodec& codec, SetRates& order) {
  codec.addressee();
  codec.number(order.rates.science, "science rate", 0, 100);
  codec.number(order.rates.tax, "tax rate", 0, 100);
  if (codec.more(true)) {
    codec.number(order.rates.luxury, "luxury rate", 0, 100);
  } else {
    order.rates.luxury = std::max(0, 100 - order.rates.science - order.rates.tax);
  }
}

void research_operands(OperandCodec& codec, SetResearch& order) {
  codec.addressee();
  tech_operands(codec, order.tech);
}

void goal_operands(OperandCodec& codec, SetGoal& order) {
  codec.addressee();
  if (!codec.keyword("none", !order.tech)) {
    tech_operands(codec, order.tech);
  }
}

void revolution_operands(OperandCodec& codec, ChangeGovernment& order) {
  codec.addressee();
  codec.name(order.government, "government", codec.rules().governments);
}

void policy_operands(OperandCodec& codec, SetMultiplier& order) {
  codec.addressee();
  codec.name(order.multiplier, "policy", codec.rules().multipliers);
  codec.number(order.value, "value", -largest, largest);
}

void clause_operands(OperandCodec& codec, TreatyClause& clause, PlayerId other) {
  const bool asked = codec.keyword("ask", clause.giver == other);
  if (!asked) {
    codec.keyword("give", !clause.is_pact());
  }
  clause.giver = asked ? other : codec.actor();
  codec.term(clause.kind, "clause");
  if (clause.kind == TreatyClauseKind::gold) {
    codec.number(clause.value, "amount", 1, largest);
  } else if (clause.kind == TreatyClauseKind::tech) {
    TechId tech(clause.value);
    tech_operands(codec, tech);
    clause.value = tech.value();
  } else if (clause.kind == TreatyClauseKind::city) {
    CityId city(clause.value);
    codec(city);
    clause.value = city.value();
  }
}

void proposal_operands(OperandCodec& codec, Propose& order) {
  codec.addressee();
  codec(order.to);
  codec.list(order.clauses,
             [&](TreatyClause& clause) { clause_operands(codec, clause, order.to); });
}

template <bool Accepts>
void answer_operands(OperandCodec& codec, Answer& order) {
  codec.addressee();
  codec.fixed(order.accept, Accepts);
  codec(order.from);
}

void cancel_operands(OperandCodec& codec, CancelTreaty& order) {
  codec.addressee();
  codec(order.with);
}

template <class Withdrawal>
void withdrawal_operands(OperandCodec& codec, Withdrawal& order) {
  codec.addressee();
  codec(order.from);
}

void place_operands(OperandCodec& codec, PlaceExtra& order) {
  codec.addressee();
  codec.name(order.extra, "extra", codec.rules().extras);
  codec(order.tile);
}

void choose_operands(OperandCodec& codec, Choose& order) {
  codec.addressee();
  const auto names = option_names(codec.rules());
  std::size_t position = order.option.index();
  codec.choice(position, "option", std::vector<std::string_view>(names.begin(), names.end()));
  order.option = ChoiceOptionId(position);
  if (codec.more(order.choice != 0)) {
    codec.number(order.choice, "number of the choice", 1, largest);
  }
}

using enum CommandVerb::Group;

/// The general verbs, `activity` and `do`, come after their special cases.
constexpr std::array player_table{
    row<destination_operands<Move>>("move", unit, "X,Y",
                                    "Step to the next tile, attacking any enemy there."),
    row<destination_operands<GoTo>>("goto", unit, "X,Y",
                                    "Travel there, over as many turns as it takes."),
    row<unit_operands<Explore>>("explore", unit, "", "Seek out the unknown, turn after turn."),
    row<unit_operands<AutoWork>>("auto", unit, "",
                                 "Improve the land around your cities from now on."),
    row<fixed_action_operands<Action::found_city>>("found", unit, "[NAME]", "Found a city here."),
    row<task_operands<Activity::fortifying>>("fortify", unit, "", "Dig in, and defend better."),
    row<task_operands<Activity::sentry>>("sentry", unit, "", "Sleep until an enemy comes near."),
    row<task_operands<Activity::idle>>("wake", unit, "", "Stop what it is doing."),
    row<task_operands<Activity::road>>("road", unit, "[EXTRA]", "Build a road, or a better one."),
    row<task_operands<Activity::irrigate>>("irrigate", unit, "[EXTRA]", "Water the tile for food."),
    row<task_operands<Activity::mine>>("mine", unit, "[EXTRA]", "Dig a mine for shields."),
    row<task_operands<Activity::base>>("base", unit, "[EXTRA]", "Build a fort or another base."),
    row<task_operands<Activity::cultivate>>("cultivate", unit, "", "Clear or drain the terrain."),
    row<task_operands<Activity::plant>>("plant", unit, "", "Plant the terrain, as with a forest."),
    row<task_operands<Activity::transform>>("transform", unit, "", "Reshape the terrain."),
    row<task_operands<Activity::pollution>>("clean", unit, "[EXTRA]", "Clean up pollution."),
    row<task_operands<Activity::fallout>>("decontaminate", unit, "[EXTRA]", "Clean up fallout."),
    row<task_operands<Activity::pillage>>("pillage", unit, "[EXTRA]",
                                          "Destroy what is built here."),
    row<task_operands<Activity::convert>>("convert", unit, "", "Turn into its other form."),
    row<activity_operands>("activity", unit, "NAME [EXTRA]", "Start an activity by its rule name."),
    row<fixed_action_operands<Action::attack>>("attack", unit, "X,Y",
                                               "Attack the units on the next tile."),
    row<fixed_action_operands<Action::join_city>>("join", unit, "", "Add its people to this city."),
    row<fixed_action_operands<Action::home_city>>("home", unit, "", "Make this city its home."),
    row<fixed_action_operands<Action::upgrade_unit>>("upgrade", unit, "",
                                                     "Pay to make it a newer type."),
    row<fixed_action_operands<Action::disband_unit>>("disband", unit, "", "Dismiss it for good."),
    row<action_operands>(
        "do", unit, "ACTION [X,Y] [unit UNIT] [building NAME] [tech NAME] [offer GOLD] [name NAME]",
        "Perform any action of the ruleset."),
    row<load_operands>("load", unit, "[onto UNIT]", "Board a transport on this tile."),
    row<unit_operands<Unload>>("unload", unit, "", "Leave its transport."),
    row<name_operands>("name", unit, "NAME", "Give it a name to go by."),

    row<build_operands>("build", city, "ITEM", "Change what it is building."),
    row<queue_operands>("queue", city, "ITEM...|none", "Say what it builds afterwards."),
    row<buy_operands>("buy", city, "", "Pay gold to finish what it is building."),
    row<sell_operands>("sell", city, "BUILDING", "Sell one of its buildings."),
    row<worker_operands<true>>("work", city, "X,Y", "Send a specialist to work the tile."),
    row<worker_operands<false>>("unwork", city, "X,Y", "Make the tile's worker a specialist."),
    row<specialist_operands>("specialist", city, "FROM TO", "Give a specialist another trade."),
    row<arrange_operands>("arrange", city, "[OUTPUT WEIGHT]...",
                          "Place all citizens anew, favouring the weightiest outputs."),
    row<rename_operands>("rename", city, "NAME", "Give it a new name."),
    row<disbanding_operands>("expendable", city, "yes|no",
                             "Say whether a unit may take its last citizen."),

    row<research_operands>("research", player, "TECH|future", "Choose what to research."),
    row<goal_operands>("goal", player, "TECH|none", "Research whatever leads to this."),
    row<rates_operands>("rates", player, "SCIENCE TAX [LUXURY]",
                        "Share out your trade, in percent."),
    row<revolution_operands>("revolution", player, "GOVERNMENT", "Change your government."),
    row<policy_operands>("policy", player, "NAME VALUE", "Set one of the ruleset's policies."),
    row<proposal_operands>("propose", player, "OTHER [give|ask] CLAUSE...",
                           "Offer a treaty. A clause is cease-fire, peace, alliance, gold N, "
                           "tech NAME, city NAME, map, seamap, vision, embassy or tiles."),
    row<answer_operands<true>>("accept", player, "OTHER", "Sign that player's proposal."),
    row<answer_operands<false>>("decline", player, "OTHER", "Turn down that player's proposal."),
    row<cancel_operands>("cancel", player, "OTHER", "Leave an alliance, or else declare war."),
    row<withdrawal_operands<WithdrawVision>>("unshare", player, "OTHER",
                                             "Stop sharing your vision."),
    row<withdrawal_operands<WithdrawTiles>>("withhold", player, "OTHER",
                                            "Stop sharing your tiles."),
    row<place_operands>("place", player, "EXTRA X,Y", "Buy an extra with infrastructure points."),
    row<choose_operands>("choose", player, "OPTION [NUMBER]",
                         "Answer a choice that an event has put to you."),
    row<player_operands<LaunchSpaceship>>("launch", player, "", "Launch your spaceship."),
    row<player_operands<Surrender>>("surrender", player, "", "Give up the game."),
    row<player_operands<EndTurn>>("done", player, "", "End your turn."),
};
static_assert(has_verbs<player_table, 0, position_of<AdvanceTurn>()>());

}  // namespace

std::span<const CommandVerb> player_verbs() {
  return player_table;
}

}  // namespace civrules::command
