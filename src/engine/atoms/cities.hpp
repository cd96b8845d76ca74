#pragma once

#include "engine/atoms/requirement_in_context.hpp"
#include "engine/derived_facts.hpp"

namespace civrules::atoms {

inline const City& city_of(const RequirementInContext& atom, CityId id) {
  return atom.world.city(id);
}

inline bool has_building(const RequirementInContext& atom, CityId id) {
  return city_of(atom, id).buildings.contains(atom.named<BuildingId>());
}

inline bool owns_building(const RequirementInContext& atom, PlayerId id) {
  const auto building = atom.named<BuildingId>();
  const Player& player = atom.world.player(id);
  if (!atom.rules().buildings[building].is_wonder()) {
    return static_cast<bool>(atom.world.city_with(id, building));
  }
  return player.wonders.contains(building) ||
         (atom.requirement.survives && player.lost_wonders.contains(building));
}

inline Truth building_on_continent(const RequirementInContext& atom) {
  const World& world = atom.world;
  if (!atom.context.player || !atom.context.city) {
    return Truth::maybe;
  }
  const CityId site = world.city_with(atom.context.player, atom.named<BuildingId>());
  if (!site) {
    return Truth::no;
  }
  const TileId here = world.city(atom.context.city).tile;
  const TileId there = world.city(site).tile;
  return here && there ? truth_of(world.regions().number(here) == world.regions().number(there))
                       : Truth::maybe;
}

/// Whether the building exists in range, obsolete or not.
inline Truth site(const RequirementInContext& atom) {
  switch (atom.range()) {
    case Range::local: return atom.is_named(atom.context.building);
    case Range::tile:
      return atom.some_tile([](const RequirementInContext& self, TileId tile) {
        const CityId city = self.world.tile(tile).city;
        return city && has_building(self, city);
      });
    case Range::cardinal:
    case Range::adjacent: return Truth::no;
    case Range::city:
    case Range::trade_route: return atom.some_city(has_building);
    case Range::continent: return building_on_continent(atom);
    case Range::player:
    case Range::team:
    case Range::alliance: return atom.some_player(owns_building);
    case Range::world:
      if (atom.requirement.survives &&
          atom.world.facts().wonders_ever_built.contains(atom.named<BuildingId>())) {
        return Truth::yes;
      }
      return atom.some_player_alive_or_dead(owns_building);
  }
  return Truth::maybe;
}

/// As site(), but an obsolete building gives no, even where an empty part of the context would give
/// maybe.
inline Truth building(const RequirementInContext& atom) {
  const Truth stands = site(atom);
  const bool obsolete = stands != Truth::no && is_obsolete(atom.world, atom.named<BuildingId>(),
                                                           atom.context.player, atom.context.city);
  return obsolete ? Truth::no : stands;
}

inline Truth building_genus(const RequirementInContext& atom) {
  const BuildingId id = atom.context.building;
  return id ? truth_of(definition_tests::is_of_genus(atom.rules(), atom.requirement, id))
            : Truth::maybe;
}

inline Truth building_flag(const RequirementInContext& atom) {
  const Context& context = atom.context;
  const auto flagged = [&](BuildingId id) {
    return definition_tests::has_building_flag(atom.rules(), atom.requirement, id);
  };
  if (atom.range() == Range::local) {
    return context.building ? truth_of(flagged(context.building)) : Truth::maybe;
  }
  const CityId on_tile = context.tile ? atom.world.tile(context.tile).city : CityId();
  const CityId city = atom.range() == Range::tile ? on_tile : context.city;
  if (!city) {
    return Truth::maybe;
  }
  return truth_of(std::ranges::any_of(city_of(atom, city).buildings, [&](BuildingId id) {
    return flagged(id) && !is_obsolete(atom.world, id, city_of(atom, city).owner, city);
  }));
}

inline bool has_size(const RequirementInContext& atom, CityId id) {
  return city_of(atom, id).size >= atom.number();
}

inline bool has_population(const RequirementInContext& atom, CityId id) {
  return city_of(atom, id).population() >= atom.number();
}

/// As `some_city`, for MinCulture and MinForeignPct. At Traderoute, older versions of Freeciv
/// answer these with maybe in place of no.
inline Truth some_city_or_maybe(const RequirementInContext& atom, auto test) {
  const bool never_no =
      atom.range() == Range::trade_route && atom.rules().semantics.routes_leave_maybe;
  return std::max(atom.some_city(test), never_no ? Truth::maybe : Truth::no);
}

inline Truth min_culture(const RequirementInContext& atom) {
  const auto cultured = [](const RequirementInContext& self, auto id) {
    return culture_of(self.world, id) >= self.number();
  };
  return atom.range() >= Range::player ? atom.some_player(cultured)
                                       : some_city_or_maybe(atom, cultured);
}

inline bool has_foreign_share(const RequirementInContext& atom, CityId id) {
  const City& city = city_of(atom, id);
  return (city.size - city.citizens_of(city.owner)) * 100 / std::max(city.size, 1) >= atom.number();
}

inline bool has_nationality(const RequirementInContext& atom, CityId id) {
  const City& city = city_of(atom, id);
  const auto matches = [&](PlayerId player) {
    return atom.world.player(player).nation == atom.named<NationId>() &&
           city.citizens_of(player) > 0;
  };
  return atom.rules().citizens.nationality &&
         (matches(city.owner) ||
          std::ranges::any_of(city.foreigners, matches, &CitizensOfNationality::nationality));
}

inline Truth original_owner(const RequirementInContext& atom) {
  const PlayerId founder =
      atom.context.city ? city_of(atom, atom.context.city).founder : PlayerId();
  return founder ? truth_of(atom.world.player(founder).nation == atom.named<NationId>())
                 : Truth::maybe;
}

inline bool has_status(const RequirementInContext& atom, CityId id) {
  const City& city = city_of(atom, id);
  switch (const auto status = atom.named<CityStatus>()) {
    case CityStatus::owned_by_original: return city.owner == city.founder;
    case CityStatus::loyal: return is_loyal(atom.world, id, atom.context.player);
    default: return city.status.contains(status);
  }
}

inline Truth city_status(const RequirementInContext& atom) {
  if (!atom.context.city ||
      (atom.named<CityStatus>() == CityStatus::loyal && !atom.context.player)) {
    return Truth::maybe;
  }
  if (atom.range() == Range::trade_route && atom.rules().semantics.status_of_partners_only) {
    return truth_of(atom.some_trade_partner(has_status));
  }
  return atom.some_city(has_status);
}

inline bool receives_goods(const RequirementInContext& atom, CityId id) {
  const auto named = atom.named<GoodsId>();
  const Goods& goods = atom.rules().goods[named];
  if (atom.rules().semantics.self_provided_goods &&
      goods.flags.contains(GoodsFlag::self_provided) &&
      holds(atom.world, goods.reqs, atom.world.context(id))) {
    return true;
  }
  return std::ranges::any_of(city_of(atom, id).routes, [&](const TradeRoute& route) {
    return route.goods == named && route.direction != TradeRouteDirection::from && route.active;
  });
}

inline bool has_reached_checkpoint(const RequirementInContext& atom, CityId id) {
  const auto counter = atom.named<CityCounterId>();
  return city_of(atom, id).counters[counter] >= atom.rules().counters[counter].checkpoint;
}

/// Whether a city in range has the discovery, knowledge or trait.
inline Truth some_group(const RequirementInContext& atom) {
  if (atom.range() == Range::world || (atom.range() == Range::player && atom.context.player)) {
    const PlayerId owner = atom.range() == Range::world ? PlayerId() : atom.context.player;
    return truth_of(atom.world.some_group_passes(atom.requirement, owner));
  }
  return atom.some_city([](const RequirementInContext& self, CityId id) {
    return group_passes(city_of(self, id).group, self.requirement);
  });
}

}  // namespace civrules::atoms
