#pragma once

#include <algorithm>
#include <type_traits>

#include "host/fact_table.hpp"

// The functions that set and get each row of the table of facts. Only fact_table.cpp includes this.

namespace civrules::host::setters {

/// The value that a fact gives to a member of this type: its number, its second id or its name.
template <class Member>
Member value_for(const Entry& entry) {
  if constexpr (std::is_integral_v<Member> || std::is_same_v<Member, BarbarianKind>) {
    return static_cast<Member>(entry.value);
  } else if constexpr (std::is_same_v<Member, PlayerId>) {
    return Member(entry.other);
  } else if constexpr (std::is_same_v<Member, std::optional<AiLevel>>) {
    return entry.on() ? Member(static_cast<AiLevel>(entry.named)) : std::nullopt;
  } else {
    return static_cast<Member>(entry.named);
  }
}

template <class Details, class Member>
void set_detail(World& world, const Entry& entry, Member Details::*member) {
  const auto value = value_for<Member>(entry);
  if constexpr (std::is_same_v<Details, StanceDetails>) {
    world.details(entry.player(), PlayerId(entry.other)).*member = value;
  } else if constexpr (std::is_same_v<Details, PlayerDetails>) {
    world.details(entry.player()).*member = value;
  } else if constexpr (std::is_same_v<Details, CityDetails>) {
    world.details(entry.city()).*member = value;
  } else if constexpr (std::is_same_v<Details, UnitDetails>) {
    world.details(entry.unit()).*member = value;
  } else {
    world.details(entry.tile()).*member = value;
  }
}

template <auto member>
void detail(State& state, const Entry& entry) {
  set_detail(state.world, entry, member);
}

// The world. A host may set every fact every turn, so the setters skip a value that has not
// changed, which would otherwise invalidate the cached masks.

template <auto member>
void date(State& state, const Entry& entry) {
  Date now = state.world.date();
  if (std::exchange(now.*member, entry.number()) != entry.number()) {
    state.world.set_date(now);
  }
}

inline void year_name(State& state, const Entry& entry) {
  state.year_label = printable(entry.text);
}

inline void setting(State& state, const Entry& entry) {
  const SettingInfo& info = setting_table()[entry.named];
  Settings settings = state.world.settings();
  if (settings[info.setting] == entry.value) {
    return;
  }
  check_range(info.name, entry.value, info.min, info.max);
  if (state.is_fixed_by_map(info.setting)) {
    throw Error(Fault::conflict, "the map has settled {}", info.name);
  }
  settings.set(info.setting, entry.number());
  state.world.set_settings(settings);
}

inline void fixed_roll(State& state, const Entry& entry) {
  state.fixed_roll = entry.value < 0 ? std::nullopt : std::optional(entry.number());
  state.events.fix_dice(state.fixed_roll);
}

inline void tech_ever(State& state, const Entry& entry) {
  state.world.remember(TechId(entry.named));
}

inline BuildingId wonder_in(const State& state, const Entry& entry, bool great) {
  const Building& building = state.world.rules().buildings[BuildingId(entry.named)];
  if (great ? building.genus != Genus::great_wonder : !building.is_wonder()) {
    throw Error(Fault::conflict, "{} is not a {}wonder", building.name, great ? "great " : "");
  }
  return BuildingId(entry.named);
}

inline void wonder_ever(State& state, const Entry& entry) {
  state.world.remember(wonder_in(state, entry, true));
}

// Variables.

template <Party party>
VariableHolder holder(const Entry& entry) {
  return {party == Party::player ? entry.player() : PlayerId(),
          party == Party::city ? entry.city() : CityId()};
}

template <Party party>
std::int64_t variable_of(const State& state, const Entry& entry) {
  return state.world.variables(holder<party>(entry))[VariableId(entry.named)].value;
}

template <Party party>
std::int64_t expiry_of(const State& state, const Entry& entry) {
  return state.world.variables(holder<party>(entry))[VariableId(entry.named)].turns_left;
}

template <Party party>
void variable(State& state, const Entry& entry) {
  state.world.set_variable(holder<party>(entry), VariableId(entry.named), {entry.value});
}

template <Party party>
void expiry(State& state, const Entry& entry) {
  state.world.set_variable(holder<party>(entry), VariableId(entry.named),
                           {variable_of<party>(state, entry), entry.number()});
}

// Players.

inline void player_name(State& state, const Entry& entry) {
  state.players.set_label(entry.player(), entry.text);
}

template <auto member>
void identity(State& state, const Entry& entry) {
  Identity who = state.world.player(entry.player());
  const auto value = value_for<std::remove_reference_t<decltype(who.*member)>>(entry);
  if (std::exchange(who.*member, value) != value) {
    state.world.set_identity(entry.player(), who);
  }
}

inline void government(State& state, const Entry& entry) {
  if (state.world.player(entry.player()).government != GovernmentId(entry.named)) {
    state.world.set_government(entry.player(), GovernmentId(entry.named));
  }
}

inline void tech(State& state, const Entry& entry) {
  state.world.set_tech(entry.player(), TechId(entry.named), entry.on());
}

inline void future_techs(State& state, const Entry& entry) {
  state.world.set_future_techs(entry.player(), entry.number());
}

inline void achievement(State& state, const Entry& entry) {
  state.world.set_achievement(entry.player(), AchievementId(entry.named), entry.on());
}

inline void multiplier(State& state, const Entry& entry) {
  const Multiplier& policy = state.world.rules().multipliers[MultiplierId(entry.named)];
  check_range(policy.name, entry.value, policy.start, policy.stop);
  state.world.details(entry.player()).multipliers[MultiplierId(entry.named)] = entry.number();
}

inline void lost_wonder(State& state, const Entry& entry) {
  state.world.remember_lost(entry.player(), wonder_in(state, entry, false));
}

inline void diplomacy(State& state, const Entry& entry) {
  state.world.set_diplomatic_state(entry.player(), PlayerId(entry.other),
                                   static_cast<DiplomaticState>(entry.named));
}

// Cities.

inline void city_name(State& state, const Entry& entry) {
  state.cities.set_label(entry.city(), entry.text);
}

inline void set_foreigners(CityDetails& city, Citizens minority) {
  std::erase_if(city.foreigners,
                [&](const Citizens& old) { return old.nationality == minority.nationality; });
  if (minority.count > 0) {
    city.foreigners.push_back(minority);
  }
}

inline void city_owner(State& state, const Entry& entry) {
  const PlayerId owner(entry.other);
  if (state.world.city(entry.city()).owner != owner) {
    state.world.set_owner(entry.city(), owner);
    set_foreigners(state.world.details(entry.city()), {owner, 0});
    state.revise_all();
  }
}

inline void city_tile(State& state, const Entry& entry) {
  const TileId tile(entry.other);
  if (state.world.city(entry.city()).tile == tile) {
    return;
  }
  if (const CityId there = tile ? state.world.tile(tile).city : CityId()) {
    throw Error(Fault::conflict, "{} is on tile {} already", state.cities.label(there),
                entry.other);
  }
  state.world.move_city(entry.city(), tile);
  state.revise_all();
}

inline void city_size(State& state, const Entry& entry) {
  if (state.world.city(entry.city()).size != entry.number()) {
    state.world.set_size(entry.city(), entry.number());
  }
}

inline void building(State& state, const Entry& entry) {
  state.world.set_building(entry.city(), BuildingId(entry.named), entry.on());
}

inline void status(State& state, const Entry& entry) {
  const auto which = static_cast<CityStatus>(entry.named);
  if (which == CityStatus::owned_by_original || which == CityStatus::loyal) {
    throw Error(Fault::conflict, "{} follows from city.founder and city.citizens", name_of(which));
  }
  state.world.details(entry.city()).status.set(which, entry.on());
}

inline void citizens(State& state, const Entry& entry) {
  if (const PlayerId nationality(entry.other);
      nationality != state.world.city(entry.city()).owner) {
    set_foreigners(state.world.details(entry.city()), {nationality, entry.number()});
  }
}

inline TradeRoute* find_route(World& world, int from, int to) {
  std::vector<TradeRoute>& routes = world.details(CityId(from)).routes;
  const auto found = std::ranges::find(routes, CityId(to), &TradeRoute::partner);
  return found == routes.end() ? nullptr : &*found;
}

inline void route(State& state, const Entry& entry) {
  const auto set_end = [&](int from, int to, RouteDirection one_way) {
    std::vector<TradeRoute>& routes = state.world.details(CityId(from)).routes;
    if (!entry.on()) {
      std::erase_if(routes, [&](const TradeRoute& old) { return old.partner == CityId(to); });
      return;
    }
    TradeRoute* known = find_route(state.world, from, to);
    TradeRoute& end = known != nullptr ? *known : routes.emplace_back(TradeRoute{CityId(to)});
    end.direction = entry.value == 1 ? RouteDirection::bidirectional : one_way;
  };
  set_end(entry.subject, entry.other, RouteDirection::from);
  set_end(entry.other, entry.subject, RouteDirection::to);
}

inline void route_goods(State& state, const Entry& entry) {
  TradeRoute* near_end = find_route(state.world, entry.subject, entry.other);
  if (near_end == nullptr) {
    throw Error(Fault::conflict, "{} has no route to {}", state.cities.label(entry.city()),
                state.cities.label(CityId(entry.other)));
  }
  near_end->goods = GoodsId(entry.named);
  find_route(state.world, entry.other, entry.subject)->goods = GoodsId(entry.named);
}

inline void counter(State& state, const Entry& entry) {
  state.world.details(entry.city()).counters[CounterId(entry.named)] = entry.number();
}

inline void cell_quantity(State& state, const Entry& entry) {
  const CellQuantityId id(entry.named);
  if (const std::optional<std::int64_t>& max = state.world.rules().cell_quantities[id].max) {
    check_range(state.book->name(Kind::quantity, id), entry.value, 0, *max);
  }
  auto& cells = state.world.details(entry.city()).hosted->cells;
  const auto index = static_cast<std::size_t>(entry.other + 1);
  cells.resize(std::max(cells.size(), index + 1));
  cells[index].grow_to(id) = entry.value;
}

inline void neighbour(State& state, const Entry& entry) {
  const auto set_end = [&](CityId from, CityId to) {
    std::vector<CityId>& neighbours = state.world.details(from).hosted->neighbours;
    std::erase(neighbours, to);
    if (entry.on()) {
      neighbours.push_back(to);
    }
  };
  set_end(entry.city(), CityId(entry.other));
  set_end(CityId(entry.other), entry.city());
}

// A city's discoveries, knowledges, traits and modifiers.

inline const Group& group_of(const State& state, const Entry& entry) {
  return state.world.city(entry.city()).group;
}

inline void edit_group(State& state, const Entry& entry, auto edit) {
  Group group = group_of(state, entry);
  edit(group);
  state.world.set_group(entry.city(), std::move(group));
}

inline std::int64_t discovery_of(const State& state, const Entry& entry) {
  return group_of(state, entry).discoveries[DiscoveryId(entry.named)].held ? 1 : 0;
}

inline void discovery(State& state, const Entry& entry) {
  if (entry.on()) {
    give_discovery(state.world, entry.city(), DiscoveryId(entry.named));
  } else if (discovery_of(state, entry) != 0) {
    set_discovery(state.world, entry.city(), DiscoveryId(entry.named), false);
  }
}

inline std::int64_t knowledge_of(const State& state, const Entry& entry) {
  return group_of(state, entry).value_of(KnowledgeId(entry.named));
}

inline void knowledge(State& state, const Entry& entry) {
  const KnowledgeId id(entry.named);
  edit_group(state, entry, [&](Group& group) {
    const int base_limit = state.world.rules().knowledges[id].base_limit;
    const int limit = group.knowledges[id] ? group.knowledges[id]->limit : base_limit;
    group.knowledges[id] = {entry.number(), std::max(limit, entry.number())};
  });
}

inline std::int64_t limit_of(const State& state, const Entry& entry) {
  const auto& level = group_of(state, entry).knowledges[KnowledgeId(entry.named)];
  return level ? level->limit : 0;
}

inline void knowledge_limit(State& state, const Entry& entry) {
  const KnowledgeId id(entry.named);
  edit_group(state, entry, [&](Group& group) {
    const Group::Level level{group.value_of(id), entry.number()};
    group.knowledges[id] = entry.on() ? std::optional(level) : std::nullopt;
  });
}

inline std::int64_t trait_of(const State& state, const Entry& entry) {
  return group_of(state, entry).has(TraitId(entry.named)) ? 1 : 0;
}

inline void trait(State& state, const Entry& entry) {
  set_trait(state.world, entry.city(), TraitId(entry.named), entry.on());
}

inline std::int64_t modifier_of(const State& state, const Entry& entry) {
  return group_of(state, entry).modifiers[static_cast<Modifier>(entry.named)];
}

inline void modifier(State& state, const Entry& entry) {
  edit_group(state, entry, [&](Group& group) {
    group.modifiers[static_cast<Modifier>(entry.named)] = entry.number();
  });
}

// Units.

inline void unit_type(State& state, const Entry& entry) {
  UnitDetails& unit = state.world.details(entry.unit());
  if (std::exchange(unit.type, UnitTypeId(entry.named)) != UnitTypeId(entry.named)) {
    unit.turn_formed = state.world.date().turn;
    state.revise_units();
  }
}

inline void unit_owner(State& state, const Entry& entry) {
  if (state.world.unit(entry.unit()).owner != PlayerId(entry.other)) {
    state.world.set_owner(entry.unit(), PlayerId(entry.other));
    state.revise_units();
  }
}

inline void unit_tile(State& state, const Entry& entry) {
  if (state.world.unit(entry.unit()).tile != TileId(entry.other)) {
    state.world.move_unit(entry.unit(), TileId(entry.other));
    state.revise_units();
  }
}

inline void home(State& state, const Entry& entry) {
  state.world.set_home(entry.unit(), CityId(entry.other));
}

/// How deeply units are nested inside this one, itself included: 1 if it carries nothing.
inline int cargo_depth(const World& world, UnitId unit) {
  int deepest = 0;
  for (const UnitId carried : world.unit(unit).cargo) {
    deepest = std::max(deepest, cargo_depth(world, carried));
  }
  return deepest + 1;
}

inline void transport(State& state, const Entry& entry) {
  int depth = cargo_depth(state.world, entry.unit());
  for (UnitId outer(entry.other); outer; outer = state.world.unit(outer).transport) {
    if (outer == entry.unit()) {
      throw Error(Fault::conflict, "{} cannot board its own cargo", state.units.label(outer));
    }
    ++depth;
  }
  check_range("the depth of units inside units", depth, 1, limits::nesting_depth);
  state.world.set_transport(entry.unit(), UnitId(entry.other));
}

// Tiles.

inline void terrain(State& state, const Entry& entry) {
  state.world.set_terrain(entry.tile(), TerrainId(entry.named));
}

inline void extra(State& state, const Entry& entry) {
  state.world.set_extra(entry.tile(), ExtraId(entry.named), entry.on());
}

/// The tile must be near the city, since World::remove_city() looks no further for its worked
/// tiles.
inline void worked_by(State& state, const Entry& entry) {
  const CityId city(entry.other);
  const TileId centre = city ? state.world.city(city).tile : entry.tile();
  if (!centre || state.world.grid().step_distance(centre, entry.tile()) > Grid::max_area_radius) {
    throw Error(Fault::conflict, "{} is not within {} steps of tile {}", state.cities.label(city),
                Grid::max_area_radius, entry.subject);
  }
  state.world.details(entry.tile()).worked_by = city;
}

}  // namespace civrules::host::setters
