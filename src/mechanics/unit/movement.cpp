#include "mechanics/unit/movement.hpp"

#include <algorithm>

#include "mechanics/player/relations.hpp"
#include "mechanics/unit/transport.hpp"

namespace civrules {
namespace {

bool has_strangers_city(const FogObserver& observer, PlayerId player, TileId tile) {
  const GameFacts& game = observer.game();
  const PlayerId owner = observer.city_owner(tile);
  return owner && !game.world.allied(player, owner);
}

/// Whether one of the two tiles that share an edge with both ends of a diagonal has such a road.
bool has_corner_road(const FogObserver& observer, TileId from, TileId to, const ExtraSet& roads) {
  const GameFacts& game = observer.game();
  const MapGrid& grid = game.grid();
  return std::ranges::any_of(grid.neighbours(from), [&](TileId corner) {
    const TerrainWithExtras* ground = observer.ground(corner);
    return grid.share_edge(from, corner) && grid.share_edge(corner, to) && ground != nullptr &&
           ground->extras.intersects(roads);
  });
}

/// The extras that make the tile native to the unit class.
ExtraSet native_tile_extras(const GameFacts& game, UnitClassId unit_class,
                            const TerrainWithExtras& ground) {
  ExtraSet found;
  for (const ExtraId id : ground.extras) {
    const Extra& extra = game.rules().extras[id];
    found.set(id,
              extra.flags.contains(ExtraFlag::native_tile) && extra.native_to.contains(unit_class));
  }
  return found;
}

/// Between two tiles that are native only by their roads, those roads must join.
bool roads_join(const FogObserver& observer, UnitClassId unit_class, TileId from, TileId to) {
  const GameFacts& game = observer.game();
  const TerrainWithExtras& start = *observer.ground(from);
  const TerrainWithExtras& end = *observer.ground(to);
  if (game.rules().terrains[end.terrain].native_to.contains(unit_class) ||
      game.rules().terrains[start.terrain].native_to.contains(unit_class)) {
    return true;
  }
  const ExtraSet behind = native_tile_extras(game, unit_class, start);
  const ExtraSet ahead = native_tile_extras(game, unit_class, end);
  if (behind.empty() || ahead.empty() ||
      !game.tables().classes[unit_class].roads.includes(behind | ahead)) {
    return true;
  }
  const auto joins = [&](ExtraId next, ExtraId last) {
    const RoadProperties& road = *game.rules().extras[next].road;
    const RoadProperties& other = *game.rules().extras[last].road;
    if (next != last && road.flags.contains(RoadFlag::jump_to) &&
        other.flags.contains(RoadFlag::jump_from)) {
      return true;
    }
    return (next == last || road.integrates.contains(last)) &&
           (other.move_mode == RoadMoveMode::fast_always || game.grid().share_edge(from, to) ||
            (other.move_mode == RoadMoveMode::relaxed &&
             has_corner_road(observer, from, to, {next, last})));
  };
  return std::ranges::any_of(ahead, [&](ExtraId next) {
    return std::ranges::any_of(behind, [&](ExtraId last) { return joins(next, last); });
  });
}

bool breaks_zone_of_control(const FogObserver& observer, UnitId id, TileId to) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(id);
  const auto is_bound = [&](TileId tile) {
    return !game.tile(tile).city && !game.world.terrain(tile).flags.contains(TerrainFlag::no_zoc) &&
           is_contested(observer, unit.owner, tile);
  };
  return obeys_zones_of_control(game.rules(), unit.type) && observer.sees(to) &&
         !observer.is_occupied(to) && is_bound(unit.tile) && is_bound(to);
}

std::optional<Obstacle> terrain_obstacle(const FogObserver& observer, UnitId id, TileId to) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(id);
  const UnitType& type = game.world.type_of(id);
  const TerrainWithExtras* ground = observer.ground(to);
  if (ground == nullptr) {
    return {};
  }
  if (game.player(unit.owner).barbarian == BarbarianKind::animal &&
      game.rules().terrains[ground->terrain].animal != unit.type) {
    return obstacle::keeps_to_own_terrain;
  }
  const bool fits = observer.can_exist_at(unit.type, to) != Truth::no &&
                    (observer.city(to) || roads_join(observer, type.unit_class, unit.tile, to));
  if (fits || transport_for(observer, id, to)) {
    return {};
  }
  if (ground->native_to.contains(type.unit_class)) {
    return type.flags.contains(UnitFlag::coast_strict) ? obstacle::keeps_to_coast
                                                       : obstacle::no_road;
  }
  return obstacle::impassable_terrain;
}

std::optional<Obstacle> stranger_obstacle(const FogObserver& observer, UnitId unit, TileId to,
                                          bool conquering) {
  const GameFacts& game = observer.game();
  const Unit& facts = game.unit(unit);
  const auto is_barred = [&](UnitId each) {
    const PlayerId owner = game.unit(each).owner;
    // Cargo may be an ally's, and a player does not know who that ally's strangers are.
    return observer.knows_all_of(owner) &&
           (conquering ? has_stranger(observer, owner, to) : !is_friendly(observer, owner, to));
  };
  if (is_barred(unit) ||
      (!facts.cargo.empty() && std::ranges::any_of(all_cargo(game, unit), is_barred))) {
    return has_strangers_city(observer, facts.owner, to) ? obstacle::foreign_city
                                                         : obstacle::foreign_unit;
  }
  return {};
}

MoveEndpoint step_end_at(const GameFacts& game, TileId tile) {
  return {tile, &game.world.ground(tile), game.tile(tile).owner,
          static_cast<bool>(game.tile(tile).city)};
}

}  // namespace

int move_rate(const FogObserver& observer, PlayerId owner, UnitTypeId type, TileId tile,
              int veteran, int hit_points) {
  const GameFacts& game = observer.game();
  const UnitType& kind = game.rules().unit_types[type];
  const UnitClass& unit_class = game.rules().class_of(type);
  const int fragments = game.rules().movement.fragments;
  const int base = kind.move_rate * fragments +
                   kind.veteran_levels[static_cast<std::size_t>(veteran)].move_bonus;
  int rate = unit_class.flags.contains(UnitClassFlag::damage_slows)
                 ? base * hit_points / std::max(kind.hit_points, 1)
                 : base;
  rate += fragments * observer.effect(EffectType::move_bonus, observer.context(owner, tile, type));
  return std::max({rate, std::min(unit_class.min_speed * fragments, base), 0});
}

int move_rate(const FogObserver& observer, UnitId unit) {
  const GameFacts& game = observer.game();
  const Unit& facts = game.unit(unit);
  return move_rate(observer, facts.owner, facts.type, facts.tile, facts.veteran, facts.hit_points);
}

StepCosts::StepCosts(const FogObserver& observer, PlayerId owner, UnitTypeId type,
                     bool for_planning)
    : observer_(observer),
      owner_(owner),
      class_(observer.game().rules().unit_types[type].unit_class),
      roads_(&observer.game().tables().classes[class_].roads),
      ignores_terrain_(observer.game().rules().unit_types[type].flags.contains(UnitFlag::ig_ter)),
      terrain_speed_(
          observer.game().rules().class_of(type).flags.contains(UnitClassFlag::terrain_speed)),
      lands_slowly_(
          observer.game().rules().movement.slow_invasions &&
          (for_planning || !observer.game().rules().action_rules.boarding_is_an_action) &&
          !observer.game().rules().unit_types[type].flags.contains(UnitFlag::beach_lander)) {}

int StepCosts::operator()(const MoveEndpoint& from, const MoveEndpoint& to) const {
  const GameFacts& game = observer_.game();
  const MovementRules& rules = game.rules().movement;
  if (!terrain_speed_) {
    return rules.fragments;
  }
  const int flat = ignores_terrain_ ? rules.igter_cost : rules.fragments;
  if (!to.ground->native_to.contains(class_)) {
    return flat;
  }
  if (!from.ground->native_to.contains(class_)) {
    return lands_slowly_ && !from.has_city ? all_moves : flat;
  }
  int cost = game.rules().terrains[to.ground->terrain].movement_cost * rules.fragments;
  if (from.ground->extras.intersects(roads())) {
    cost = cheapest_road(from, to, cost);
  }
  if (ignores_terrain_) {
    cost = std::min(cost, rules.igter_cost);
  }
  const bool is_longer = rules.pythagorean_diagonal && !game.grid().share_edge(from.tile, to.tile);
  // 181/128 approximates the square root of 2.
  return is_longer ? cost * 181 / 128 : cost;
}

int StepCosts::cheapest_road(const MoveEndpoint& from, const MoveEndpoint& to, int cost) const {
  const GameFacts& game = observer_.game();
  const auto is_enemys = [&](PlayerId owner) { return owner && at_war(game, owner_, owner); };
  const bool restricted = game.settings().is_on(Setting::restrictinfra) &&
                          (is_enemys(from.owner) || is_enemys(to.owner));
  for (const ExtraId id : (to.ground->extras & roads())) {
    const RoadProperties& road = *game.rules().extras[id].road;
    if (road.move_cost < 0 || road.move_cost >= cost ||
        (restricted && !road.flags.contains(RoadFlag::unrestricted_infra))) {
      continue;
    }
    const ExtraSet links = from.ground->extras & roads() & (road.integrates | ExtraSet{id});
    if (links.empty()) {
      continue;
    }
    if (road.move_mode == RoadMoveMode::fast_always || game.grid().share_edge(from.tile, to.tile)) {
      cost = road.move_cost;
    } else if (road.move_mode == RoadMoveMode::relaxed &&
               has_corner_road(observer_, from.tile, to.tile, links | ExtraSet{id})) {
      cost = std::min(cost, 2 * road.move_cost);
    }
  }
  return cost;
}

int step_cost(const GameFacts& game, UnitId unit, TileId from, TileId to) {
  const Unit& facts = game.unit(unit);
  const int cost = StepCosts(game, facts.owner, facts.type, false)(step_end_at(game, from),
                                                                   step_end_at(game, to));
  return cost == StepCosts::all_moves ? facts.moves : cost;
}

std::optional<Obstacle> teleport_obstacle(const FogObserver& observer, UnitId unit, TileId to,
                                          bool conquering) {
  const GameFacts& game = observer.game();
  const Unit& facts = game.unit(unit);
  if (facts.pinned) {
    return obstacle::immobile;
  }
  if (const std::optional<Obstacle> obstacle = stranger_obstacle(observer, unit, to, conquering)) {
    return obstacle;
  }
  if (const PlayerId holder = observer.city_owner(to);
      holder && under_truce(game, facts.owner, holder)) {
    return obstacle::not_at_war;
  }
  if (observer.can_exist_at(facts.type, to) == Truth::no) {
    return obstacle::impassable_terrain;
  }
  return unless(!is_closed_border(observer, facts.owner, facts.type, to),
                obstacle::closed_by_peace);
}

std::optional<Obstacle> entry_obstacle(const FogObserver& observer, UnitId unit, TileId to,
                                       bool conquering) {
  const GameFacts& game = observer.game();
  const Unit& facts = game.unit(unit);
  if (facts.pinned) {
    return obstacle::immobile;
  }
  if (const std::optional<Obstacle> obstacle = stranger_obstacle(observer, unit, to, conquering)) {
    return obstacle;
  }
  if (const std::optional<Obstacle> obstacle = terrain_obstacle(observer, unit, to)) {
    return obstacle;
  }
  if (is_closed_border(observer, facts.owner, facts.type, to)) {
    return obstacle::closed_by_peace;
  }
  if (!can_leave_transport(game, unit)) {
    return obstacle::unloads_only_in_city;
  }
  return unless(!breaks_zone_of_control(observer, unit, to), obstacle::zone_of_control);
}

bool is_closed_border(const FogObserver& observer, PlayerId mover, UnitTypeId type, TileId tile) {
  const GameFacts& game = observer.game();
  const PlayerId owner = observer.owner(tile);
  if (!owner || owner == mover || game.world.stance(mover, owner).state != DiplomaticState::peace ||
      game.rules().unit_types[type].flags.contains(UnitFlag::non_mil)) {
    return false;
  }
  const TerrainWithExtras* ground = observer.ground(tile);
  return ground == nullptr || !game.rules().terrains[ground->terrain].open_borders;
}

bool obeys_zones_of_control(const Ruleset& rules, UnitTypeId type) {
  return rules.class_of(type).flags.contains(UnitClassFlag::zoc) &&
         !rules.unit_types[type].flags.contains(UnitFlag::ig_zoc);
}

bool exerts_control(const FogObserver& observer, PlayerId player, TileId tile) {
  const GameFacts& game = observer.game();
  const MovementRules& rules = game.rules().movement;
  const bool has_post =
      !rules.controlling_extras.empty() && !game.tile(tile).city &&
      game.world.ground(tile).extras.intersects(rules.controlling_extras) &&
      !(game.tile(tile).extras_owner && game.world.allied(player, game.tile(tile).extras_owner));
  if ((game.tile(tile).units.empty() && !has_post) || !observer.sees(tile) ||
      game.world.terrain(tile).flags.contains(TerrainFlag::no_zoc)) {
    return false;
  }
  return has_post || has_strangers_city(observer, player, tile) ||
         observer.any_unit(tile, [&](UnitId unit) {
           return !game.world.allied(player, game.unit(unit).owner) &&
                  (rules.cargo_has_control || !game.unit(unit).transport) &&
                  !game.world.type_of(unit).flags.contains(UnitFlag::has_no_zoc);
         });
}

bool is_contested(const FogObserver& observer, PlayerId player, TileId tile) {
  return std::ranges::any_of(observer.game().grid().neighbours(tile),
                             [&](TileId near) { return exerts_control(observer, player, near); });
}

bool has_stranger(const FogObserver& observer, PlayerId player, TileId tile) {
  const auto is_stranger = [&](UnitId unit) {
    return !observer.game().world.allied(player, observer.game().unit(unit).owner);
  };
  return observer.has_hidden_garrison(tile) ||
         (std::ranges::any_of(observer.game().world.units_by_owner(tile), is_stranger) &&
          observer.any_unit(tile, is_stranger));
}

bool is_friendly(const FogObserver& observer, PlayerId player, TileId tile) {
  return !has_strangers_city(observer, player, tile) && !has_stranger(observer, player, tile);
}

bool refuels_at(const FogObserver& observer, UnitId unit, TileId tile) {
  const GameFacts& game = observer.game();
  const UnitType& type = game.world.type_of(unit);
  if (game.tile(tile).city) {
    return !has_strangers_city(game, game.unit(unit).owner, tile);
  }
  const auto refuels = [&](ExtraId id) {
    const Extra& extra = game.rules().extras[id];
    return extra.flags.contains(ExtraFlag::refuel) && extra.native_to.contains(type.unit_class);
  };
  return std::ranges::any_of(game.world.ground(tile).extras, refuels) ||
         (type.flags.contains(UnitFlag::coast) && observer.is_coastal(tile) != Truth::no);
}

bool can_survive_at(const FogObserver& observer, UnitId unit, TileId tile) {
  const GameFacts& game = observer.game();
  const UnitType& type = game.world.type_of(unit);
  if (observer.can_exist_at(game.unit(unit).type, tile) == Truth::no) {
    return false;
  }
  const int wear = type.hit_points * game.world.class_of(unit).hp_loss_pct / 100;
  return (type.fuel == 0 && observer.effect(EffectType::unit_recover, game.world.context(unit),
                                            FogAssumption::best) >= wear) ||
         game.tile(tile).city || refuels_at(observer, unit, tile);
}

}  // namespace civrules
