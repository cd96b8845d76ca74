#include "host/situation.hpp"

namespace civrules::host {
namespace {

/// Calls `visit` with each part that goes by name: its kind, its name and its place in a context.
void for_each_named_part(auto& situation, auto& context, auto visit) {
  visit(Kind::building, situation.building, context.building);
  visit(Kind::unit_type, situation.unit_type, context.unit_type);
  visit(Kind::output, situation.output, context.output);
  visit(Kind::specialist, situation.specialist, context.specialist);
  visit(Kind::action, situation.action, context.action);
  visit(Kind::extra, situation.extra, context.extra);
  visit(Kind::activity, situation.activity, context.activity);
  visit(Kind::vision_layer, situation.vision_layer, context.vision_layer);
  visit(Kind::intelligence, situation.intelligence, context.intelligence);
}

template <class Tag>
void assign(Id<Tag>& part, int position) {
  part = Id<Tag>(position);
}

template <class Enum>
void assign(std::optional<Enum>& part, int position) {
  part = static_cast<Enum>(position);
}

Kind kind_of_topic(RequirementKind topic) {
  switch (topic) {
    case RequirementKind::building: return Kind::building;
    case RequirementKind::government: return Kind::government;
    case RequirementKind::achievement: return Kind::achievement;
    case RequirementKind::disaster: return Kind::disaster;
    case RequirementKind::discovery: return Kind::discovery;
    default: return Kind::tech;
  }
}

Context given_parts(const State& state, const Situation& given) {
  Context context{
      .player = given.player ? state.players.find(*given.player) : PlayerId(),
      .other_player = given.other_player ? state.players.find(*given.other_player) : PlayerId(),
      .city = given.city ? state.cities.find(*given.city) : CityId(),
      .tile = given.tile ? state.find_tile(*given.tile) : TileId(),
      .unit = given.unit ? state.units.find(*given.unit) : UnitId(),
      .other_tile = given.other_tile ? state.find_tile(*given.other_tile) : TileId()};
  for_each_named_part(given, context, [&](Kind kind, const std::string& name, auto& part) {
    if (!name.empty()) {
      assign(part, state.book->find(kind, name));
    }
  });
  return context;
}

void fill(auto& part, auto value) {
  part = part ? part : value;
}

void add_implied_parts(const World& world, Context& context, Slots wanted) {
  const Context unit = context.unit ? world.context(context.unit) : Context();
  const Context city = context.city ? world.context(context.city) : Context();
  fill(context.player, unit.player ? unit.player : city.player);
  fill(context.unit_type, unit.unit_type);
  if (wanted.contains(Slot::tile)) {
    fill(context.tile, city.tile ? city.tile : unit.tile);
  }
  if (wanted.contains(Slot::city)) {
    fill(context.city, unit.city);
  }
}

}  // namespace

Context resolve(const State& state, const Situation& situation) {
  Context context = given_parts(state, situation);
  if (!situation.exact) {
    add_implied_parts(state.world, context, {Slot::tile, Slot::city});
  }
  return context;
}

Context resolve(const State& state, const Situation& situation, EventId event) {
  const EventType& type = state.world.rules().events[event];
  Context context = given_parts(state, situation);
  if (!situation.exact) {
    add_implied_parts(state.world, context, type.parts);
  }
  if (situation.thing.empty()) {
    return context;
  }
  if (!type.topic) {
    throw Error(Fault::bad_argument, "the event {} is not about a thing, such as \"{}\"", type.name,
                situation.thing);
  }
  context.topic = {*type.topic, state.book->find(kind_of_topic(*type.topic), situation.thing)};
  if (type.topic == RequirementKind::building) {
    fill(context.building, BuildingId(context.topic.value));
  }
  return context;
}

Sides resolve(const State& state, const Situation& actor, const Situation& target) {
  const auto face = [](Context& side, const Context& other) {
    fill(side.other_player, other.player);
    fill(side.other_tile, other.tile);
  };
  Sides sides{resolve(state, actor), resolve(state, target)};
  if (!actor.exact) {
    face(sides.actor, sides.target);
  }
  if (!target.exact) {
    face(sides.target, sides.actor);
  }
  return sides;
}

Situation situation_of(const State& state, const Context& context) {
  const auto number = [](TileId tile) {
    return tile ? std::optional<HostId>(tile.index()) : std::nullopt;
  };
  Situation situation{.player = state.players.host_id(context.player),
                      .other_player = state.players.host_id(context.other_player),
                      .city = state.cities.host_id(context.city),
                      .unit = state.units.host_id(context.unit),
                      .tile = number(context.tile),
                      .other_tile = number(context.other_tile)};
  for_each_named_part(situation, context, [&](Kind kind, std::string& name, const auto& part) {
    name = state.book->name(kind, part);
  });
  if (context.topic.kind != RequirementKind::none) {
    situation.thing = state.book->list(kind_of_topic(context.topic.kind))[context.topic.value].name;
  }
  return situation;
}

}  // namespace civrules::host
