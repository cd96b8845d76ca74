// The command language. A new command is one row of the table at the end, and one function that
// spells it.
#include <algorithm>
#include <array>
#include <limits>

#include <fmt/core.h>

#include "command/command.hpp"
#include "command/syntax.hpp"
#include "rules/wording.hpp"

namespace civrules::command {
namespace {

using namespace game;

constexpr int largest = std::numeric_limits<int>::max();
constexpr int most_turns_at_once = 100'000;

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

void spell_extra(Syntax& s, Task& task) {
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
  Target& target = order.target;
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
  s.list(order.items, [&](Item& item) { s(item); });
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
    s.keyword("give", clause.kind > ClauseKind::alliance);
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

// An author's commands.

void spell_end(Syntax& s, Order& order) {
  if (s.more(false)) {
    s.number(order.times, "number of turns", 1, most_turns_at_once);
  }
}

void spell_map(Syntax& s, MakeMap& order) {
  std::string text = fmt::format("{}x{}", order.width, order.height);
  s.word(text, "size");
  if (const auto size = parse_map_size(text)) {
    order.width = size->x;
    order.height = size->y;
  } else if (s.reader() != nullptr) {
    s.reader()->refuse(
        fmt::format("\"{}\" is not the size of a map", text),
        fmt::format("write WxH, such as 12x8, for at most {} tiles", limits::map_tiles));
  }
  s.name(order.terrain, "terrain", s.rules().terrains);
  std::vector<TopologyFlag> flags;
  for (const TopologyFlag flag : order.topology) {
    flags.push_back(flag);
  }
  s.list(flags, [&](TopologyFlag& flag) {
    s.term(flag, "topology");
    order.topology.insert(flag);
  });
}

void read_tile_names(Reader& reader, const Ruleset& rules, EditTile& order) {
  std::vector<std::string_view> names = rules.terrains.names();
  for (const Extra& extra : rules.extras) {
    names.emplace_back(extra.name);
  }
  do {
    if (reader.accept_keyword("with")) {
      order.add.insert(reader.name("extra", rules.extras));
    } else if (reader.accept_keyword("without")) {
      order.remove.insert(reader.name("extra", rules.extras));
    } else if (const auto at = reader.name("terrain or extra", names); at < rules.terrains.size()) {
      order.terrain = TerrainId(at);
    } else {
      order.add.insert(ExtraId(at - rules.terrains.size()));
    }
  } while (!reader.at_end());
}

void spell_tile(Syntax& s, EditTile& order) {
  const Ruleset& rules = s.rules();
  s(order.tile);
  if (s.reader() != nullptr) {
    read_tile_names(*s.reader(), rules, order);
    return;
  }
  if (order.terrain) {
    s.name(order.terrain, "terrain", rules.terrains);
  }
  for (ExtraId extra : order.add | order.remove) {
    const bool removed = s.keyword("without", order.remove.contains(extra));
    s.keyword("with", !removed && rules.terrains.find(rules.extras[extra].name));
    s.name(extra, "extra", rules.extras);
  }
}

void spell_level(Syntax& s, std::optional<AiLevel>& level) {
  s.term(level ? *level : level.emplace(), "level");
}

void spell_new_player(Syntax& s, AddPlayer& order) {
  s.word(order.name, "name");
  if (s.keyword("nation", bool(order.nation))) {
    s.name(order.nation, "nation", s.rules().nations);
  }
  if (s.keyword("ai", order.ai.has_value())) {
    spell_level(s, order.ai);
  }
}

void spell_new_city(Syntax& s, AddCity& order) {
  s.word(order.name, "name");
  s(order.owner);
  s(order.tile);
  if (s.more(order.size != 1)) {
    s.number(order.size, "size", 1, limits::city_size);
  }
}

void spell_new_unit(Syntax& s, AddUnit& order) {
  s.word(order.name, "name");
  s(order.owner);
  s.name(order.type, "unit type", s.rules().unit_types);
  s(order.tile);
}

template <bool Present>
void spell_gift(Syntax& s, Give& order) {
  s.fixed(order.present, Present);
  s(order.subject);
  s(order.what);
}

void spell_set(Syntax& s, SetField& order) {
  s(order.subject);
  s.term(order.field, "field");
  s.number(order.value, "value", -largest, largest);
}

void spell_relation(Syntax& s, SetRelation& order) {
  s(order.a);
  s(order.b);
  s.term(order.state, "relation");
}

void spell_setting(Syntax& s, ChangeSetting& order) {
  if (s.reader() != nullptr) {
    s.reader()->offer(value_names(s.rules(), ValueKind::setting));
  }
  s.word(order.name, "setting");
  s.word(order.value, "value");
}

void spell_control(Syntax& s, SetController& order) {
  s(order.player);
  if (!s.keyword("human", !order.ai)) {
    spell_level(s, order.ai);
  }
}

void spell_roll(Syntax& s, FixDice& order) {
  if (!s.keyword("random", !order.hundredths)) {
    s.number(order.hundredths ? *order.hundredths : order.hundredths.emplace(), "roll", 0, 99);
  }
}

void spell_fire(Syntax& s, FireEvent& order) {
  s.name(order.event, "event", s.rules().events);
  s(order.subject);
  if (s.keyword("against", bool(order.other_player))) {
    s(order.other_player);
  }
  const auto kind = s.rules().events[order.event].topic;
  if (kind && s.keyword("about", order.topic.value >= 0)) {
    auto position = static_cast<std::size_t>(order.topic.value);
    s.choice(position, lower_case(name_of(*kind)), value_names(s.rules(), info_of(*kind).value));
    order.topic = {*kind, static_cast<int>(position)};
  }
}

template <class Kind, std::size_t At = 0>
constexpr std::size_t position_of() {
  if constexpr (std::is_same_v<Kind, std::variant_alternative_t<At, Command>>) {
    return At;
  } else {
    return position_of<Kind, At + 1>();
  }
}

template <class Kind>
Kind kind_spelt_by(void (*)(Syntax&, Kind&));

template <auto Spell>
constexpr Verb row(std::string_view name, Verb::Group group, std::string_view operands,
                   std::string_view help) {
  using Kind = decltype(kind_spelt_by(Spell));
  return {name, group, operands, help, position_of<Kind>(), [](Syntax& syntax, Order& order) {
            Spell(syntax, std::get<Kind>(order.command));
          }};
}

using enum Verb::Group;

/// A command is written with the first verb that fits it, so the general verbs come late.
constexpr std::array table{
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
    row<spell_action>("do", unit,
                      "ACTION [X,Y] [unit UNIT] [building NAME] [tech NAME] [name NAME]",
                      "Perform any action of the ruleset."),
    row<spell_load>("load", unit, "[onto UNIT]", "Board a transport on this tile."),
    row<spell_unit<Unload>>("unload", unit, "", "Leave its transport."),
    row<spell_name>("name", unit, "NAME", "Give it a name to go by."),

    row<spell_build>("build", city, "ITEM", "Change what it is building."),
    row<spell_queue>("queue", city, "[ITEM...]", "Say what it builds afterwards."),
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

    Verb{"end", author, "[N]", "Play N whole turns.", position_of<AdvanceTurn>(), spell_end},
    row<spell_map>("map", author, "WxH TERRAIN [WrapX] [WrapY] [ISO] [Hex]", "Make the map."),
    row<spell_tile>("tile", author, "X,Y NAME... [without EXTRA]...",
                    "Set the terrain, and add or remove extras."),
    row<spell_new_player>("player", author, "NAME [nation NATION] [ai LEVEL]", "Add a player."),
    row<spell_new_city>("city", author, "NAME PLAYER X,Y [SIZE]", "Add a city."),
    row<spell_new_unit>("unit", author, "NAME PLAYER TYPE X,Y", "Add a unit."),
    row<spell_gift<true>>("give", author, "SUBJECT TYPE NAME", "Make a requirement hold."),
    row<spell_gift<false>>("take", author, "SUBJECT TYPE NAME", "Make a requirement fail."),
    row<spell_set>("set", author, "SUBJECT FIELD VALUE",
                   "Set gold, bulbs, size, food, shields, veteran, hp, moves or fuel."),
    row<spell_relation>("relation", author, "PLAYER PLAYER STATE",
                        "Put two players at war or peace."),
    row<spell_setting>("setting", author, "NAME VALUE", "Change a setting of the game."),
    row<spell_control>("control", author, "PLAYER human|LEVEL", "Say who plays a player."),
    row<spell_roll>("roll", author, "N|random", "Make every die show N out of 100."),
    row<spell_fire>("fire", author, "EVENT SUBJECT [against PLAYER] [about NAME]",
                    "Fire an event."),
};

constexpr bool spells_every_command() {
  std::array<bool, std::variant_size_v<Command>> spelt{};
  for (const Verb& verb : table) {
    spelt.at(verb.kind) = true;
  }
  return std::ranges::count(spelt, false) == 0;
}
static_assert(spells_every_command());

}  // namespace

std::span<const Verb> verbs() {
  return table;
}

}  // namespace civrules::command
