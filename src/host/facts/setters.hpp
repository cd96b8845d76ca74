#pragma once

#include <algorithm>
#include <type_traits>

#include "base/utf8.hpp"
#include "host/facts/getters.hpp"

// The functions that set each row of the table of facts. Only fact_table.cpp includes this.

namespace civrules::host::setters {

/// The value that a fact gives to a member of this type: its number, its second id or its name.
template <class Member>
Member value_for(const ResolvedFact& fact) {
  if constexpr (std::is_integral_v<Member> || std::is_same_v<Member, BarbarianKind>) {
    return static_cast<Member>(fact.value);
  } else if constexpr (std::is_same_v<Member, PlayerId>) {
    return Member(fact.other);
  } else if constexpr (std::is_same_v<Member, std::optional<AiLevel>>) {
    return fact.on() ? Member(static_cast<AiLevel>(fact.named)) : std::nullopt;
  } else {
    return static_cast<Member>(fact.named);
  }
}

template <auto member>
void detail(HostState& state, const ResolvedFact& fact) {
  auto& stored = writable_member_of(state, fact, member);
  stored = value_for<std::remove_reference_t<decltype(stored)>>(fact);
}

// The world. A host may set every fact every turn, so the setters skip a value that has not
// changed, which would otherwise invalidate the cached masks.

template <auto member>
void date(HostState& state, const ResolvedFact& fact) {
  GameDate now = state.world.date();
  if (std::exchange(now.*member, fact.number()) != fact.number()) {
    state.world.set_date(now);
  }
}

/// What was added before the first statement of the turn dates from that turn.
inline void turn(HostState& state, const ResolvedFact& fact) {
  date<&GameDate::turn>(state, fact);
  if (!state.unstated.lacks(RequiredFact::turn, 0)) {
    return;
  }
  const auto settle = [&](int& when) {
    when = when == HostState::unknown_turn ? fact.number() : when;
  };
  for (const PlayerId player : state.world.players()) {
    for (const CityId city : state.player(player).cities) {
      settle(state.world.details(city).turn_founded);
    }
    for (const UnitId unit : state.player(player).units) {
      settle(state.world.details(unit).turn_born);
      settle(state.world.details(unit).turn_formed);
    }
  }
}

inline void year_name(HostState& state, const ResolvedFact& fact) {
  state.year_label = printable(fact.text);
}

inline void setting(HostState& state, const ResolvedFact& fact) {
  const SettingInfo& info = setting_table()[fact.named];
  Settings settings = state.world.settings();
  if (settings[info.setting] == fact.value) {
    return;
  }
  check_range(info.name, fact.value, info.min, info.max);
  if (state.is_fixed_by_map(info.setting)) {
    throw HostError(HostErrorKind::conflict, "the map has settled {}", info.name);
  }
  settings.set(info.setting, fact.number());
  state.world.set_settings(settings);
}

inline void fixed_roll(HostState& state, const ResolvedFact& fact) {
  state.events.fix_dice(fact.value < 0 ? std::nullopt : std::optional(fact.number()));
}

inline void tech_ever(HostState& state, const ResolvedFact& fact) {
  state.world.record_tech_ever_known(TechId(fact.named));
}

inline BuildingId wonder_in(const HostState& state, const ResolvedFact& fact, bool great) {
  const Building& building = state.world.rules().buildings[BuildingId(fact.named)];
  if (great ? building.genus != BuildingGenus::great_wonder : !building.is_wonder()) {
    throw HostError(HostErrorKind::conflict, "{} is not a {}wonder", building.name,
                    great ? "great " : "");
  }
  return BuildingId(fact.named);
}

inline void wonder_ever(HostState& state, const ResolvedFact& fact) {
  state.world.record_wonder_ever_built(wonder_in(state, fact, true));
}

// Variables.

template <EntityKind entity_kind>
void variable(HostState& state, const ResolvedFact& fact) {
  state.world.set_variable(variable_holder<entity_kind>(fact), RuleVariableId(fact.named),
                           {fact.value});
}

template <EntityKind entity_kind>
void expiry(HostState& state, const ResolvedFact& fact) {
  state.world.set_variable(variable_holder<entity_kind>(fact), RuleVariableId(fact.named),
                           {getters::variable<entity_kind>(state, fact), fact.number()});
}

// Players.

inline void player_name(HostState& state, const ResolvedFact& fact) {
  state.players.set_label(fact.player(), fact.text);
}

template <auto member>
void identity(HostState& state, const ResolvedFact& fact) {
  PlayerIdentity who = state.world.player(fact.player());
  const auto value = value_for<std::remove_reference_t<decltype(who.*member)>>(fact);
  if (std::exchange(who.*member, value) != value) {
    state.world.set_identity(fact.player(), who);
  }
}

inline void government(HostState& state, const ResolvedFact& fact) {
  if (state.world.player(fact.player()).government != GovernmentId(fact.named)) {
    state.world.set_government(fact.player(), GovernmentId(fact.named));
  }
}

inline void tech(HostState& state, const ResolvedFact& fact) {
  state.world.set_tech(fact.player(), TechId(fact.named), fact.on());
}

inline void future_techs(HostState& state, const ResolvedFact& fact) {
  state.world.set_future_techs(fact.player(), fact.number());
}

inline void achievement(HostState& state, const ResolvedFact& fact) {
  state.world.set_achievement(fact.player(), AchievementId(fact.named), fact.on());
}

inline void multiplier(HostState& state, const ResolvedFact& fact) {
  const Multiplier& policy = state.world.rules().multipliers[MultiplierId(fact.named)];
  check_range(policy.name, fact.value, policy.start, policy.stop);
  state.world.details(fact.player()).multipliers[MultiplierId(fact.named)] = fact.number();
}

inline void lost_wonder(HostState& state, const ResolvedFact& fact) {
  state.world.record_lost_wonder(fact.player(), wonder_in(state, fact, false));
}

inline void diplomacy(HostState& state, const ResolvedFact& fact) {
  state.world.set_diplomatic_state(fact.player(), PlayerId(fact.other),
                                   static_cast<DiplomaticState>(fact.named));
}

inline void rate(HostState& state, const ResolvedFact& fact) {
  int* const share = rate_of(state, fact);
  if (share == nullptr) {
    throw HostError(HostErrorKind::conflict, "only science, gold and luxury have a rate");
  }
  *share = fact.number();
}

inline void ship_parts(HostState& state, const ResolvedFact& fact) {
  const auto part = static_cast<ShipPart>(fact.named);
  check_range("the number of such parts", fact.value, 0, complete_ship[part]);
  state.formula_facts.players[fact.player()].spaceship.parts[part] = fact.number();
}

/// No formula reads when the ship arrives.
inline void ship_launched(HostState& state, const ResolvedFact& fact) {
  state.formula_facts.players[fact.player()].spaceship.arrival_year =
      fact.on() ? std::optional(0) : std::nullopt;
}

// Cities.

inline void city_name(HostState& state, const ResolvedFact& fact) {
  state.cities.set_label(fact.city(), fact.text);
}

inline void set_foreigners(CityDetails& city, CitizensOfNationality minority) {
  std::erase_if(city.foreigners, [&](const CitizensOfNationality& old) {
    return old.nationality == minority.nationality;
  });
  if (minority.count > 0) {
    city.foreigners.push_back(minority);
  }
}

inline void city_owner(HostState& state, const ResolvedFact& fact) {
  const PlayerId owner(fact.other);
  if (state.world.city(fact.city()).owner != owner) {
    state.events.deferred.give_up(state.world.city(fact.city()).owner, fact.city(), {});
    state.world.set_owner(fact.city(), owner);
    set_foreigners(state.world.details(fact.city()), {owner, 0});
    state.revise_all();
  }
}

inline void city_tile(HostState& state, const ResolvedFact& fact) {
  const TileId tile(fact.other);
  if (state.world.city(fact.city()).tile == tile) {
    return;
  }
  if (const CityId there = tile ? state.world.tile(tile).city : CityId()) {
    throw HostError(HostErrorKind::conflict, "{} is on tile {} already",
                    state.cities.describe(there), fact.other);
  }
  state.world.move_city(fact.city(), tile);
  state.set_stated(RequiredFact::city_on_map, fact.city().index(), fact.on());
  state.revise_all();
}

inline void city_size(HostState& state, const ResolvedFact& fact) {
  if (state.world.city(fact.city()).size != fact.number()) {
    state.world.set_size(fact.city(), fact.number());
  }
}

inline void building(HostState& state, const ResolvedFact& fact) {
  state.world.set_building(fact.city(), BuildingId(fact.named), fact.on());
}

inline void status(HostState& state, const ResolvedFact& fact) {
  const auto which = static_cast<CityStatus>(fact.named);
  if (which == CityStatus::owned_by_original || which == CityStatus::loyal) {
    throw HostError(HostErrorKind::conflict, "{} follows from city.founder and city.citizens",
                    name_of(which));
  }
  state.world.details(fact.city()).status.set(which, fact.on());
}

inline void citizens(HostState& state, const ResolvedFact& fact) {
  if (const PlayerId nationality(fact.other); nationality != state.world.city(fact.city()).owner) {
    set_foreigners(state.world.details(fact.city()), {nationality, fact.number()});
  }
}

inline TradeRoute* find_route(World& world, int from, int to) {
  std::vector<TradeRoute>& routes = world.details(CityId(from)).routes;
  const auto found = std::ranges::find(routes, CityId(to), &TradeRoute::partner);
  return found == routes.end() ? nullptr : &*found;
}

inline void route(HostState& state, const ResolvedFact& fact) {
  const auto set_end = [&](int from, int to, TradeRouteDirection one_way) {
    std::vector<TradeRoute>& routes = state.world.details(CityId(from)).routes;
    if (!fact.on()) {
      std::erase_if(routes, [&](const TradeRoute& old) { return old.partner == CityId(to); });
      return;
    }
    TradeRoute* known = find_route(state.world, from, to);
    TradeRoute& end = known != nullptr ? *known : routes.emplace_back(TradeRoute{CityId(to)});
    end.direction = fact.value == 1 ? TradeRouteDirection::bidirectional : one_way;
  };
  const bool is_inward = fact.value == 3;
  set_end(fact.subject, fact.other,
          is_inward ? TradeRouteDirection::to : TradeRouteDirection::from);
  set_end(fact.other, fact.subject,
          is_inward ? TradeRouteDirection::from : TradeRouteDirection::to);
}

inline void route_goods(HostState& state, const ResolvedFact& fact) {
  TradeRoute* near_end = find_route(state.world, fact.subject, fact.other);
  if (near_end == nullptr) {
    throw HostError(HostErrorKind::conflict, "{} has no route to {}",
                    state.cities.describe(fact.city()), state.cities.describe(CityId(fact.other)));
  }
  near_end->goods = GoodsId(fact.named);
  find_route(state.world, fact.other, fact.subject)->goods = GoodsId(fact.named);
}

inline void counter(HostState& state, const ResolvedFact& fact) {
  state.world.details(fact.city()).counters[CityCounterId(fact.named)] = fact.number();
}

inline void specialists(HostState& state, const ResolvedFact& fact) {
  state.formula_facts.cities[fact.city()].specialists[SpecialistId(fact.named)] = fact.number();
}

/// A city builds one thing, so picking a unit type drops the building, and the reverse.
template <auto member>
void production(HostState& state, const ResolvedFact& fact) {
  BuildItem& item = state.formula_facts.cities[fact.city()].production;
  item = fact.on() ? BuildItem() : item;
  item.*member = value_for<std::remove_reference_t<decltype(item.*member)>>(fact);
}

inline void cell_quantity(HostState& state, const ResolvedFact& fact) {
  const CellQuantityId id(fact.named);
  if (const std::optional<std::int64_t>& max = state.world.rules().cell_quantities[id].max) {
    check_range(state.host_rules->name(HostNameKind::quantity, id), fact.value, 0, *max);
  }
  auto& cells = state.world.details(fact.city()).hosted->cells;
  const auto index = static_cast<std::size_t>(fact.other + 1);
  cells.resize(std::max(cells.size(), index + 1));
  cells[index].grow_to(id) = fact.value;
}

inline void neighbour(HostState& state, const ResolvedFact& fact) {
  const auto set_end = [&](CityId from, CityId to) {
    std::vector<CityId>& neighbours = state.world.details(from).hosted->neighbours;
    std::erase(neighbours, to);
    if (fact.on()) {
      neighbours.push_back(to);
    }
  };
  set_end(fact.city(), CityId(fact.other));
  set_end(CityId(fact.other), fact.city());
}

// A city's discoveries, knowledges, traits and modifiers.

inline void edit_group(HostState& state, const ResolvedFact& fact, auto edit) {
  CityDiscoveryState group = state.city(fact.city()).group;
  edit(group);
  state.world.set_group(fact.city(), std::move(group));
}

inline void discovery(HostState& state, const ResolvedFact& fact) {
  if (fact.on()) {
    give_discovery(state.world, fact.city(), DiscoveryId(fact.named));
  } else if (getters::discovery(state, fact) != 0) {
    set_discovery(state.world, fact.city(), DiscoveryId(fact.named), false);
  }
}

inline void knowledge(HostState& state, const ResolvedFact& fact) {
  const CityKnowledgeId id(fact.named);
  edit_group(state, fact, [&](CityDiscoveryState& group) {
    const int base_limit = state.world.rules().knowledges[id].base_limit;
    const int limit = group.knowledges[id] ? group.knowledges[id]->limit : base_limit;
    group.knowledges[id] = {fact.number(), std::max(limit, fact.number())};
  });
}

inline void knowledge_limit(HostState& state, const ResolvedFact& fact) {
  const CityKnowledgeId id(fact.named);
  edit_group(state, fact, [&](CityDiscoveryState& group) {
    const CityDiscoveryState::KnowledgeLevel level{group.value_of(id), fact.number()};
    group.knowledges[id] = fact.on() ? std::optional(level) : std::nullopt;
  });
}

inline void trait(HostState& state, const ResolvedFact& fact) {
  set_trait(state.world, fact.city(), CityTraitId(fact.named), fact.on());
}

inline void modifier(HostState& state, const ResolvedFact& fact) {
  edit_group(state, fact, [&](CityDiscoveryState& group) {
    group.modifiers[static_cast<DiscoveryModifier>(fact.named)] = fact.number();
  });
}

// Units.

inline void unit_type(HostState& state, const ResolvedFact& fact) {
  UnitDetails& unit = state.world.details(fact.unit());
  if (std::exchange(unit.type, UnitTypeId(fact.named)) != UnitTypeId(fact.named)) {
    unit.turn_formed = state.this_turn();
    if (!state.formula_facts.units[fact.unit()].has_stated_hit_points) {
      unit.hit_points = state.world.type_of(fact.unit()).hit_points;
    }
    state.revise_units();
  }
}

inline void hit_points(HostState& state, const ResolvedFact& fact) {
  state.world.details(fact.unit()).hit_points = fact.number();
  state.formula_facts.units[fact.unit()].has_stated_hit_points = true;
}

inline void unit_owner(HostState& state, const ResolvedFact& fact) {
  if (state.world.unit(fact.unit()).owner != PlayerId(fact.other)) {
    state.events.deferred.give_up(state.world.unit(fact.unit()).owner, {}, fact.unit());
    state.world.set_owner(fact.unit(), PlayerId(fact.other));
    state.revise_units();
  }
}

inline void unit_tile(HostState& state, const ResolvedFact& fact) {
  if (state.world.unit(fact.unit()).tile != TileId(fact.other)) {
    state.world.move_unit(fact.unit(), TileId(fact.other));
    state.revise_units();
  }
}

inline void home(HostState& state, const ResolvedFact& fact) {
  state.world.set_home(fact.unit(), CityId(fact.other));
}

/// How deeply units are nested inside this one, itself included: 1 if it carries nothing.
inline int cargo_depth(const World& world, UnitId unit) {
  int deepest = 0;
  for (const UnitId carried : world.unit(unit).cargo) {
    deepest = std::max(deepest, cargo_depth(world, carried));
  }
  return deepest + 1;
}

inline void transport(HostState& state, const ResolvedFact& fact) {
  int depth = cargo_depth(state.world, fact.unit());
  for (UnitId outer(fact.other); outer; outer = state.world.unit(outer).transport) {
    if (outer == fact.unit()) {
      throw HostError(HostErrorKind::conflict, "{} cannot board its own cargo",
                      state.units.describe(outer));
    }
    ++depth;
  }
  check_range("the depth of units inside units", depth, 1, limits::nesting_depth);
  state.world.set_transport(fact.unit(), UnitId(fact.other));
}

// Tiles.

inline void terrain(HostState& state, const ResolvedFact& fact) {
  state.world.set_terrain(fact.tile(), TerrainId(fact.named));
}

inline void extra(HostState& state, const ResolvedFact& fact) {
  state.world.set_extra(fact.tile(), ExtraId(fact.named), fact.on());
}

/// The tile must be near the city, since World::remove_city() looks no further for its worked
/// tiles.
inline void worked_by(HostState& state, const ResolvedFact& fact) {
  const CityId city(fact.other);
  const TileId centre = city ? state.world.city(city).tile : fact.tile();
  if (!centre || state.world.grid().step_distance(centre, fact.tile()) > MapGrid::max_area_radius) {
    throw HostError(HostErrorKind::conflict, "{} is not within {} steps of tile {}",
                    state.cities.describe(city), MapGrid::max_area_radius, fact.subject);
  }
  state.world.details(fact.tile()).worked_by = city;
}

}  // namespace civrules::host::setters
