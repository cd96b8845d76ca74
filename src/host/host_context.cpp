#include "host/host_context.hpp"

namespace civrules::host {
namespace {

/// Calls `visit` with each part that goes by name: its kind, its name and its place in a context.
void for_each_named_part(auto& host_context, auto& context, auto visit) {
  visit(HostNameKind::building, host_context.building, context.building);
  visit(HostNameKind::unit_type, host_context.unit_type, context.unit_type);
  visit(HostNameKind::output, host_context.output, context.output);
  visit(HostNameKind::specialist, host_context.specialist, context.specialist);
  visit(HostNameKind::action, host_context.action, context.action);
  visit(HostNameKind::extra, host_context.extra, context.extra);
  visit(HostNameKind::activity, host_context.activity, context.activity);
  visit(HostNameKind::vision_layer, host_context.vision_layer, context.vision_layer);
  visit(HostNameKind::intelligence, host_context.intelligence, context.intelligence);
  visit(HostNameKind::reason, host_context.reason, context.reason);
}

template <class Tag>
void assign(Id<Tag>& part, int position) {
  part = Id<Tag>(position);
}

template <class Enum>
void assign(std::optional<Enum>& part, int position) {
  part = static_cast<Enum>(position);
}

Context given_parts(const HostState& state, const HostContext& given) {
  Context context{
      .player = given.player ? state.players.find(*given.player) : PlayerId(),
      .other_player = given.other_player ? state.players.find(*given.other_player) : PlayerId(),
      .city = given.city ? state.cities.find(*given.city) : CityId(),
      .tile = given.tile ? state.find_tile(*given.tile) : TileId(),
      .unit = given.unit ? state.units.find(*given.unit) : UnitId(),
      .other_tile = given.other_tile ? state.find_tile(*given.other_tile) : TileId()};
  for_each_named_part(given, context, [&](HostNameKind kind, const std::string& name, auto& part) {
    if (!name.empty()) {
      assign(part, state.host_rules->find(kind, name));
    }
  });
  return context;
}

void fill(auto& part, auto value) {
  part = part ? part : value;
}

void add_implied_parts(const World& world, Context& context, ContextSlots wanted) {
  const Context unit = context.unit ? world.context(context.unit) : Context();
  const Context city = context.city ? world.context(context.city) : Context();
  fill(context.player, unit.player ? unit.player : city.player);
  fill(context.unit_type, unit.unit_type);
  if (wanted.contains(ContextSlot::tile)) {
    fill(context.tile, city.tile ? city.tile : unit.tile);
  }
  if (wanted.contains(ContextSlot::city)) {
    fill(context.city, unit.city);
  }
}

}  // namespace

HostNameKind kind_of_topic(RequirementKind topic) {
  switch (topic) {
    case RequirementKind::building: return HostNameKind::building;
    case RequirementKind::government: return HostNameKind::government;
    case RequirementKind::achievement: return HostNameKind::achievement;
    case RequirementKind::disaster: return HostNameKind::disaster;
    case RequirementKind::discovery: return HostNameKind::discovery;
    case RequirementKind::extra: return HostNameKind::extra;
    case RequirementKind::action: return HostNameKind::action;
    case RequirementKind::variable: return HostNameKind::variable;
    default: return HostNameKind::tech;
  }
}

Context resolve(const HostState& state, const HostContext& host_context) {
  Context context = given_parts(state, host_context);
  if (!host_context.exact) {
    add_implied_parts(state.world, context, {ContextSlot::tile, ContextSlot::city});
  }
  return context;
}

Context resolve(const HostState& state, const HostContext& host_context, EventId event) {
  const EventType& type = state.world.rules().events[event];
  Context context = given_parts(state, host_context);
  if (!host_context.exact) {
    add_implied_parts(state.world, context, type.parts);
  }
  if (context.reason && !type.reasons.contains(*context.reason)) {
    throw HostError(HostErrorKind::bad_argument, "the event {} has no reason \"{}\"", type.name,
                    host_context.reason);
  }
  if (host_context.thing.empty()) {
    return context;
  }
  if (!type.topic) {
    throw HostError(HostErrorKind::bad_argument,
                    "the event {} is not about a thing, such as \"{}\"", type.name,
                    host_context.thing);
  }
  context.set_topic(
      {*type.topic, state.host_rules->find(kind_of_topic(*type.topic), host_context.thing)});
  return context;
}

ActionContexts resolve(const HostState& state, const HostContext& actor,
                       const HostContext& target) {
  const auto face = [](Context& side, const Context& other) {
    fill(side.other_player, other.player);
    fill(side.other_tile, other.tile);
  };
  ActionContexts contexts{resolve(state, actor), resolve(state, target)};
  if (!actor.exact) {
    face(contexts.actor, contexts.target);
  }
  if (!target.exact) {
    face(contexts.target, contexts.actor);
  }
  return contexts;
}

HostContext host_context_of(const HostState& state, const Context& context) {
  const auto number = [](TileId tile) {
    return tile ? std::optional<HostId>(tile.index()) : std::nullopt;
  };
  HostContext host_context{.player = state.players.host_id(context.player),
                           .other_player = state.players.host_id(context.other_player),
                           .city = state.cities.host_id(context.city),
                           .unit = state.units.host_id(context.unit),
                           .tile = number(context.tile),
                           .other_tile = number(context.other_tile)};
  for_each_named_part(host_context, context,
                      [&](HostNameKind kind, std::string& name, const auto& part) {
                        name = state.host_rules->name(kind, part);
                      });
  if (context.topic.kind != RequirementKind::none) {
    host_context.thing =
        state.host_rules->list(kind_of_topic(context.topic.kind))[context.topic.value].name;
  }
  return host_context;
}

}  // namespace civrules::host
