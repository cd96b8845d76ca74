#include <array>
#include <limits>

#include <fmt/core.h>

#include "command/verb_table.hpp"
#include "rules/wording.hpp"

namespace civrules::command {
namespace {

using namespace game;

constexpr int largest_value = std::numeric_limits<int>::max();
constexpr int most_turns_at_once = 100'000;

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
  s.number(order.value, "value", -largest_value, largest_value);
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

using enum Verb::Group;

constexpr std::array author_table{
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
static_assert(has_verbs<author_table, position_of<AdvanceTurn>(), std::variant_size_v<Command>>());

}  // namespace

std::span<const Verb> author_verbs() {
  return author_table;
}

}  // namespace civrules::command
