#include <array>
#include <limits>

#include <fmt/core.h>

#include "base/copy_of.hpp"
#include "command/verb_table.hpp"
#include "rules/wording.hpp"

namespace civrules::command {
namespace {

using namespace game;

constexpr int largest_value = std::numeric_limits<int>::max();

void end_operands(OperandCodec& codec, IssuedCommand& order) {
  if (codec.more(false)) {
    codec.number(order.times, "number of turns", 1, IssuedCommand::most_times);
  }
}

void map_operands(OperandCodec& codec, MakeMap& order) {
  std::string text = fmt::format("{}x{}", order.width, order.height);
  codec.word(text, "size");
  if (const auto size = parse_map_size(text)) {
    order.width = size->x;
    order.height = size->y;
  } else if (codec.reader() != nullptr) {
    codec.reader()->refuse(
        fmt::format("\"{}\" is not the size of a map", text),
        fmt::format("write WxH, such as 12x8, for at most {} tiles", limits::map_tiles));
  }
  codec.name(order.terrain, "terrain", codec.rules().terrains);
  std::vector<TopologyFlag> flags = copy_of(order.topology);
  codec.list(flags, [&](TopologyFlag& flag) {
    codec.term(flag, "topology");
    order.topology.insert(flag);
  });
}

void read_tile_names(WordReader& reader, const Ruleset& rules, EditTile& order) {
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

void tile_operands(OperandCodec& codec, EditTile& order) {
  const Ruleset& rules = codec.rules();
  codec(order.tile);
  if (codec.reader() != nullptr) {
    read_tile_names(*codec.reader(), rules, order);
    return;
  }
  if (order.terrain) {
    codec.name(order.terrain, "terrain", rules.terrains);
  }
  for (ExtraId extra : order.add | order.remove) {
    const bool removed = codec.keyword("without", order.remove.contains(extra));
    codec.keyword("with", !removed && rules.terrains.find(rules.extras[extra].name));
    codec.name(extra, "extra", rules.extras);
  }
}

void level_operands(OperandCodec& codec, std::optional<AiLevel>& level) {
  codec.term(level ? *level : level.emplace(), "level");
}

void new_player_operands(OperandCodec& codec, AddPlayer& order) {
  codec.word(order.name, "name");
  if (codec.keyword("nation", bool(order.nation))) {
    codec.name(order.nation, "nation", codec.rules().nations);
  }
  if (codec.keyword("ai", order.ai.has_value())) {
    level_operands(codec, order.ai);
  }
}

void new_city_operands(OperandCodec& codec, AddCity& order) {
  codec.word(order.name, "name");
  codec(order.owner);
  codec(order.tile);
  if (codec.more(order.size != 1)) {
    codec.number(order.size, "size", 1, limits::city_size);
  }
}

void new_unit_operands(OperandCodec& codec, AddUnit& order) {
  codec.word(order.name, "name");
  codec(order.owner);
  codec.name(order.type, "unit type", codec.rules().unit_types);
  codec(order.tile);
}

template <bool Present>
void give_operands(OperandCodec& codec, Give& order) {
  codec.fixed(order.present, Present);
  codec(order.subject);
  codec(order.what);
}

void set_operands(OperandCodec& codec, SetField& order) {
  codec(order.subject);
  codec.term(order.field, "field");
  codec.number(order.value, "value", -largest_value, largest_value);
}

void relation_operands(OperandCodec& codec, SetRelation& order) {
  codec(order.a);
  codec(order.b);
  codec.term(order.state, "relation");
}

void setting_operands(OperandCodec& codec, ChangeSetting& order) {
  if (codec.reader() != nullptr) {
    codec.reader()->offer(value_names(codec.rules(), RequirementValueKind::setting));
  }
  codec.word(order.name, "setting");
  codec.word(order.value, "value");
}

void control_operands(OperandCodec& codec, SetController& order) {
  codec(order.player);
  if (!codec.keyword("human", !order.ai)) {
    level_operands(codec, order.ai);
  }
}

void roll_operands(OperandCodec& codec, FixDice& order) {
  if (!codec.keyword("random", !order.hundredths)) {
    codec.number(order.hundredths ? *order.hundredths : order.hundredths.emplace(), "roll", 0, 99);
  }
}

void fire_operands(OperandCodec& codec, FireEvent& order) {
  codec.name(order.event, "event", codec.rules().events);
  codec(order.subject);
  if (codec.keyword("against", bool(order.other_player))) {
    codec(order.other_player);
  }
  const auto kind = codec.rules().events[order.event].topic;
  if (kind && codec.keyword("about", order.topic.value >= 0)) {
    auto position = static_cast<std::size_t>(order.topic.value);
    codec.choice(position, lower_case(name_of(*kind)),
                 value_names(codec.rules(), info_of(*kind).value));
    order.topic = {*kind, static_cast<int>(position)};
  }
  if (codec.keyword("reason", order.reason.has_value())) {
    codec.term(order.reason ? *order.reason : order.reason.emplace(), "reason");
  }
}

void lua_operands(OperandCodec& codec, RunScript& order) {
  codec.word(order.code, "Lua code");
}

using enum CommandVerb::Group;

constexpr std::array author_table{
    CommandVerb{"end", author, "[N]", "Play N whole turns.", position_of<AdvanceTurn>(),
                end_operands},
    row<map_operands>("map", author, "WxH TERRAIN [WrapX] [WrapY] [ISO] [Hex]", "Make the map."),
    row<tile_operands>("tile", author, "X,Y NAME... [without EXTRA]...",
                       "Set the terrain, and add or remove extras."),
    row<new_player_operands>("player", author, "NAME [nation NATION] [ai LEVEL]", "Add a player."),
    row<new_city_operands>("city", author, "NAME PLAYER X,Y [SIZE]", "Add a city."),
    row<new_unit_operands>("unit", author, "NAME PLAYER TYPE X,Y", "Add a unit."),
    row<give_operands<true>>("give", author, "SUBJECT TYPE NAME", "Make a requirement hold."),
    row<give_operands<false>>("take", author, "SUBJECT TYPE NAME", "Make a requirement fail."),
    row<set_operands>("set", author, "SUBJECT FIELD VALUE",
                      "Set gold, bulbs, size, food, shields, veteran, hp, moves or fuel."),
    row<relation_operands>("relation", author, "PLAYER PLAYER STATE",
                           "Put two players at war or peace."),
    row<setting_operands>("setting", author, "NAME VALUE", "Change a setting of the game."),
    row<control_operands>("control", author, "PLAYER human|LEVEL", "Say who plays a player."),
    row<roll_operands>("roll", author, "N|random", "Make every die show N out of 100."),
    row<fire_operands>("fire", author, "EVENT SUBJECT [against PLAYER] [about NAME] [reason NAME]",
                       "Fire an event."),
    row<lua_operands>("lua", author, "\"CODE\"", "Run Lua among the game's scripts."),
};
static_assert(has_verbs<author_table, position_of<AdvanceTurn>(), std::variant_size_v<Command>>());

}  // namespace

std::span<const CommandVerb> author_verbs() {
  return author_table;
}

}  // namespace civrules::command
