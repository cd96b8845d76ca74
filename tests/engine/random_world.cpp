#include "engine/random_world.hpp"

#include <algorithm>

#include "engine/discoveries/discovery_turn.hpp"

namespace civrules::testing {

RandomWorld::RandomWorld(std::shared_ptr<const Ruleset> rules, std::uint64_t seed)
    : world(std::move(rules)), random_(seed, "world"), rules_(world.rules()) {
  Topology topology;
  for (const TopologyFlag flag : values_of<TopologyFlag>()) {
    topology.set(flag, random_.chance(50));
  }
  world.make_map(MapGrid(8, 8, topology), TerrainId(0));
  for (int i = 0; i < 3; ++i) {
    world.add_player(any_identity());
  }
  for (int i = 0; i < 300; ++i) {
    change();
  }
}

UnitId RandomWorld::any_unit() {
  const std::vector<UnitId>& units = world.player(any_player()).units;
  return units.empty() ? UnitId() : random_.pick(units);
}

PlayerIdentity RandomWorld::any_identity() {
  return {
      .nation = any(rules_.nations),
      .style = any(rules_.styles),
      .ai = random_.chance(70) ? std::optional(random_.pick(values_of<AiLevel>())) : std::nullopt,
      .barbarian = random_.chance(10) ? BarbarianKind::land : BarbarianKind::none,
      .team = random_.below(3) - 1,
      .alive = random_.chance(85)};
}

void RandomWorld::set_any_variable(VariableHolder holder) {
  world.set_variable(holder, any(rules_.variables), {random_.below(3), random_.below(3)});
}

void RandomWorld::change() {
  const int subject = random_.below(20);
  const CityId city = any_city();
  const UnitId unit = any_unit();
  if (subject < 2) {
    change_game();
  } else if (subject < 8) {
    change_player(any_player());
  } else if (subject < 14 && city) {
    change_city(city);
  } else if (subject < 16 && unit) {
    change_unit(unit);
  } else {
    change_tile(any_tile());
  }
}

void RandomWorld::change_game() {
  Settings settings = world.settings();
  switch (random_.below(8)) {
    case 0:
      settings.set(static_cast<Setting>(random_.below(setting_count)), random_.below(2));
      return world.set_settings(settings);
    case 1: return set_any_variable({});
    case 2: world.count_down_variables(); return;
    case 3:
      return random_.chance(50) ? world.record_tech_ever_known(any(rules_.techs))
                                : world.record_wonder_ever_built(BuildingId(0));
    case 4:
      if (world.players().size() < 5) {
        world.add_player(any_identity(), PlayerId(world.players().back().value() + 2));
      }
      return;
    default: return world.set_date({world.date().turn + 1, random_.below(4), random_.below(4)});
  }
}

void RandomWorld::change_player(PlayerId id) {
  const PlayerId other = any_player();
  switch (random_.below(14)) {
    case 0: return world.set_identity(id, any_identity());
    case 1:
    case 2: return world.set_government(id, any(rules_.governments));
    case 3: return world.set_future_techs(id, random_.below(3));
    case 4: return world.set_achievement(id, any(rules_.achievements), random_.chance(40));
    case 5:
    case 6: return set_any_variable({.player = id});
    case 7:
      return world.set_diplomatic_state(id, other, random_.pick(values_of<DiplomaticState>()));
    case 8:
      world.details(id, other) = {.embassy = random_.chance(50),
                                  .gives_vision = random_.chance(50),
                                  .grievance_turns = random_.below(2),
                                  .contact_turns = random_.below(2)};
      return;
    case 9:
      world.details(id) = {.turns_alive = random_.below(4),
                           .history = random_.below(4),
                           .gold = random_.below(3),
                           .researching = any(rules_.techs),
                           .had_first_city = random_.chance(50),
                           .multipliers = IdVector<MultiplierId, int>(1, random_.below(5))};
      return;
    default: return world.set_tech(id, any(rules_.techs), random_.chance(40));
  }
}

void RandomWorld::change_city(CityId id) {
  CityDetails& details = world.details(id);
  const CityId partner = any_city();
  switch (random_.below(16)) {
    case 0: return world.remove_city(id);
    case 1: return world.set_owner(id, any_player());
    case 2:
    case 3: return world.set_size(id, 1 + random_.below(4));
    case 4:
    case 5: return set_any_variable({.city = id});
    case 6: return set_discovery(world, id, any(rules_.discoveries), random_.chance(50));
    case 7: return set_knowledge(world, id, any(rules_.knowledges), random_.chance(50));
    case 8: return set_trait(world, id, CityTraitId(0), random_.chance(50));
    case 9:
      details.history = random_.below(4);
      details.status.set(random_.pick(values_of<CityStatus>()), random_.chance(50));
      details.counters[CityCounterId(0)] = random_.below(4);
      details.foreigners.assign(random_.below(2), {any_player(), 1});
      return;
    case 10:
      if (partner != id && details.routes.empty()) {
        details.routes.push_back({partner, TradeRouteDirection::to, any(rules_.goods)});
        world.details(partner).routes.push_back(
            {id, TradeRouteDirection::from, details.routes[0].goods});
      }
      return;
    default: return world.set_building(id, any(rules_.buildings), random_.chance(40));
  }
}

void RandomWorld::change_unit(UnitId id) {
  const UnitId other = any_unit();
  switch (random_.below(7)) {
    case 0: return world.remove_unit(id);
    case 1: return world.set_owner(id, any_player());
    case 2: return world.set_home(id, any_city());
    case 3: return world.set_transport(id, other < id ? other : UnitId());
    case 4: return world.move_unit(id, any_tile());
    default:
      world.details(id) = {any(rules_.unit_types),
                           random_.below(4),
                           random_.below(4),
                           random_.below(4),
                           world.date().turn,
                           0,
                           random_.pick(values_of<Activity>()),
                           random_.chance(50)};
  }
}

void RandomWorld::change_tile(TileId id) {
  switch (random_.below(8)) {
    case 0:
    case 1:
      if (!world.tile(id).city && world.cities().size() < 6) {
        world.add_city(any_player(), id);
      }
      return;
    case 2: world.add_unit(any_player(), any(rules_.unit_types), id); return;
    case 3: world.details(id) = {any_player(), any_player(), any_city()}; return;
    case 4:
    case 5: return world.set_terrain(id, any(rules_.terrains));
    default: return world.set_extra(id, any(rules_.extras), random_.chance(60));
  }
}

Context RandomWorld::context() {
  const CityId city = any_city();
  const UnitId unit = any_unit();
  Context context = random_.chance(80) ? World::context(any_player()) : Context();
  if (city && random_.chance(60)) {
    context = world.context(city);
  } else if (unit && random_.chance(50)) {
    context = world.context(unit);
  }
  const auto perhaps = [&](int percent, auto& part, auto value) {
    if (random_.chance(percent)) {
      part = value;
    }
  };
  perhaps(10, context.player, any_player());
  perhaps(10, context.player, PlayerId());
  perhaps(10, context.city, city);
  perhaps(30, context.tile, any_tile());
  perhaps(20, context.unit, unit);
  perhaps(20, context.unit_type, any(rules_.unit_types));
  perhaps(50, context.other_player, any_player());
  perhaps(50, context.other_tile, any_tile());
  perhaps(50, context.building, any(rules_.buildings));
  perhaps(50, context.output, random_.pick(all_outputs));
  perhaps(50, context.specialist, any(rules_.specialists));
  perhaps(50, context.action, any(rules_.actions));
  perhaps(50, context.extra, any(rules_.extras));
  perhaps(30, context.activity, random_.pick(values_of<Activity>()));
  perhaps(30, context.vision_layer, random_.pick(values_of<VisionLayer>()));
  perhaps(30, context.intelligence, random_.pick(values_of<IntelligenceKind>()));
  perhaps(50, context.reason, random_.pick(values_of<EventReason>()));
  constexpr std::array topics{RequirementKind::tech, RequirementKind::government,
                              RequirementKind::achievement, RequirementKind::disaster,
                              RequirementKind::discovery};
  const RequirementKind topic = random_.pick(topics);
  perhaps(50, context.topic, EventTopic{topic, random_.below(2)});
  return context;
}

Context RandomWorld::context(ContextSlots parts, std::optional<RequirementKind> topic) {
  Context context;
  const auto give = [&](ContextSlot slot, auto& part, auto value) {
    if (parts.contains(slot)) {
      part = value;
    }
  };
  std::vector<PlayerId> living;
  std::ranges::copy_if(world.players(), std::back_inserter(living),
                       [&](PlayerId id) { return world.player(id).alive; });
  give(ContextSlot::player, context.player, random_.pick(living));
  give(ContextSlot::other_player, context.other_player, any_player());
  give(ContextSlot::city, context.city, any_city());
  give(ContextSlot::building, context.building, any(rules_.buildings));
  give(ContextSlot::unit, context.unit, any_unit());
  give(ContextSlot::unit_type, context.unit_type,
       context.unit ? world.unit(context.unit).type : any(rules_.unit_types));
  give(ContextSlot::tile, context.tile,
       context.city && random_.chance(50) ? world.city(context.city).tile : any_tile());
  give(ContextSlot::other_tile, context.other_tile, any_tile());
  give(ContextSlot::output, context.output, random_.pick(all_outputs));
  give(ContextSlot::specialist, context.specialist, any(rules_.specialists));
  give(ContextSlot::action, context.action, any(rules_.actions));
  give(ContextSlot::extra, context.extra, any(rules_.extras));
  give(ContextSlot::activity, context.activity, random_.pick(values_of<Activity>()));
  give(ContextSlot::vision_layer, context.vision_layer, random_.pick(values_of<VisionLayer>()));
  give(ContextSlot::intelligence, context.intelligence,
       random_.pick(values_of<IntelligenceKind>()));
  give(ContextSlot::reason, context.reason, random_.pick(values_of<EventReason>()));
  if (topic) {
    context.topic = {*topic, random_.below(2)};
  }
  return context;
}

}  // namespace civrules::testing
