#include "game/unit/movement.hpp"

#include <algorithm>

#include "engine/habitat.hpp"
#include "game/map/vision.hpp"
#include "game/player/diplomacy.hpp"
#include "game/unit/transport.hpp"

namespace civrules::game {
namespace {

bool has_strangers_city(const Game& game, PlayerId player, TileId tile) {
  const CityId city = game.tile(tile).city;
  return city && !game.world.allied(player, game.city(city).owner);
}

bool exerts_control(const Game& game, PlayerId player, TileId tile, bool as_seen) {
  const std::vector<UnitId>& units = game.tile(tile).units;
  if (units.empty() || game.world.terrain(tile).flags.contains(TerrainFlag::no_zoc)) {
    return false;
  }
  if (has_strangers_city(game, player, tile)) {
    return !as_seen || sees(game, player, tile);
  }
  return std::ranges::any_of(units, [&](UnitId unit) {
    return !game.world.allied(player, game.unit(unit).owner) &&
           !game.world.type_of(unit).flags.contains(UnitFlag::has_no_zoc) &&
           (!as_seen || sees(game, player, unit));
  });
}

/// Whether one of the two tiles that share an edge with both ends of a diagonal has such a road.
bool has_corner_road(const Game& game, TileId from, TileId to, const ExtraSet& roads) {
  const Grid& grid = game.grid();
  return std::ranges::any_of(grid.neighbours(from), [&](TileId corner) {
    return grid.share_edge(from, corner) && grid.share_edge(corner, to) &&
           game.world.ground(corner).extras.intersects(roads);
  });
}

ExtraSet extras_that_carry(const Game& game, UnitClassId unit_class, TileId tile) {
  ExtraSet found;
  for (const ExtraId id : game.world.ground(tile).extras) {
    const Extra& extra = game.rules().extras[id];
    found.set(id,
              extra.flags.contains(ExtraFlag::native_tile) && extra.native_to.contains(unit_class));
  }
  return found;
}

/// Between two tiles that are native only by their roads, those roads must join.
bool roads_join(const Game& game, UnitClassId unit_class, TileId from, TileId to) {
  if (game.world.terrain(to).native_to.contains(unit_class) ||
      game.world.terrain(from).native_to.contains(unit_class)) {
    return true;
  }
  const ExtraSet behind = extras_that_carry(game, unit_class, from);
  const ExtraSet ahead = extras_that_carry(game, unit_class, to);
  if (behind.empty() || ahead.empty() ||
      !game.tables().classes[unit_class].roads.includes(behind | ahead)) {
    return true;
  }
  const auto joins = [&](ExtraId next, ExtraId last) {
    const Road& road = *game.rules().extras[next].road;
    const Road& other = *game.rules().extras[last].road;
    if (next != last && road.flags.contains(RoadFlag::jump_to) &&
        other.flags.contains(RoadFlag::jump_from)) {
      return true;
    }
    return (next == last || road.integrates.contains(last)) &&
           (other.move_mode == RoadMoveMode::fast_always || game.grid().share_edge(from, to) ||
            (other.move_mode == RoadMoveMode::relaxed &&
             has_corner_road(game, from, to, {next, last})));
  };
  return std::ranges::any_of(ahead, [&](ExtraId next) {
    return std::ranges::any_of(behind, [&](ExtraId last) { return joins(next, last); });
  });
}

bool breaks_zone_of_control(const Game& game, UnitId id, TileId to) {
  const Unit& unit = game.unit(id);
  const auto is_bound = [&](TileId tile) {
    return !game.tile(tile).city && !game.world.terrain(tile).flags.contains(TerrainFlag::no_zoc) &&
           is_contested(game, unit.owner, tile);
  };
  return obeys_zones_of_control(game.rules(), unit.type) && game.tile(to).units.empty() &&
         is_bound(unit.tile) && is_bound(to);
}

Obstacle terrain_obstacle(const Game& game, UnitId id, TileId to) {
  const Unit& unit = game.unit(id);
  const UnitType& type = game.world.type_of(id);
  if (game.player(unit.owner).barbarian == BarbarianKind::animal &&
      game.world.terrain(to).animal != unit.type) {
    return "it keeps to its own terrain";
  }
  const bool fits = can_exist_at(game.world, unit.type, to) &&
                    (game.tile(to).city || roads_join(game, type.unit_class, unit.tile, to));
  if (fits || transport_for(game, id, to)) {
    return {};
  }
  if (is_native(game.world, type.unit_class, to)) {
    return type.flags.contains(UnitFlag::coast_strict) ? "it must keep to the coast"
                                                       : "no road leads there";
  }
  return "it cannot travel on that terrain";
}

Footing footing_at(const Game& game, TileId tile) {
  return {tile, &game.world.ground(tile), game.tile(tile).owner,
          static_cast<bool>(game.tile(tile).city)};
}

}  // namespace

int move_rate(const Game& game, PlayerId owner, UnitTypeId type, TileId tile, int veteran,
              int hit_points) {
  const UnitType& kind = game.rules().unit_types[type];
  const UnitClass& unit_class = game.rules().class_of(type);
  const int fragments = game.rules().movement.fragments;
  const int base = kind.move_rate * fragments +
                   kind.veteran_levels[static_cast<std::size_t>(veteran)].move_bonus;
  int rate = unit_class.flags.contains(UnitClassFlag::damage_slows)
                 ? base * hit_points / std::max(kind.hit_points, 1)
                 : base;
  rate += fragments * game.effect(EffectType::move_bonus, game.world.context(owner, tile, type));
  return std::max({rate, std::min(unit_class.min_speed * fragments, base), 0});
}

int move_rate(const Game& game, UnitId unit) {
  const Unit& facts = game.unit(unit);
  return move_rate(game, facts.owner, facts.type, facts.tile, facts.veteran, facts.hit_points);
}

StepCosts::StepCosts(const Game& game, PlayerId owner, UnitTypeId type)
    : game_(&game),
      owner_(owner),
      class_(game.rules().unit_types[type].unit_class),
      roads_(&game.tables().classes[class_].roads),
      ignores_terrain_(game.rules().unit_types[type].flags.contains(UnitFlag::ig_ter)),
      terrain_speed_(game.rules().class_of(type).flags.contains(UnitClassFlag::terrain_speed)),
      lands_slowly_(game.rules().movement.slow_invasions &&
                    !game.rules().unit_types[type].flags.contains(UnitFlag::beach_lander)) {}

int StepCosts::operator()(const Footing& from, const Footing& to) const {
  const MovementRules& rules = game_->rules().movement;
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
  int cost = game_->rules().terrains[to.ground->terrain].movement_cost * rules.fragments;
  if (from.ground->extras.intersects(roads())) {
    cost = cheapest_road(from, to, cost);
  }
  if (ignores_terrain_) {
    cost = std::min(cost, rules.igter_cost);
  }
  const bool is_longer =
      rules.pythagorean_diagonal && !game_->grid().share_edge(from.tile, to.tile);
  // The square root of 2, in integers.
  return is_longer ? cost * 181 / 128 : cost;
}

int StepCosts::cheapest_road(const Footing& from, const Footing& to, int cost) const {
  const Game& game = *game_;
  const auto is_enemys = [&](PlayerId owner) { return owner && at_war(game, owner_, owner); };
  const bool restricted = game.settings().is_on(Setting::restrictinfra) &&
                          (is_enemys(from.owner) || is_enemys(to.owner));
  for (const ExtraId id : (to.ground->extras & roads())) {
    const Road& road = *game.rules().extras[id].road;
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
               has_corner_road(game, from.tile, to.tile, links | ExtraSet{id})) {
      cost = std::min(cost, 2 * road.move_cost);
    }
  }
  return cost;
}

int step_cost(const Game& game, UnitId unit, TileId from, TileId to) {
  const Unit& facts = game.unit(unit);
  const int cost =
      StepCosts(game, facts.owner, facts.type)(footing_at(game, from), footing_at(game, to));
  return cost == StepCosts::all_moves ? facts.moves : cost;
}

Obstacle step_obstacle(const Game& game, UnitId unit, TileId to, bool conquering) {
  const Unit& facts = game.unit(unit);
  const auto is_barred = [&](UnitId each) {
    const PlayerId owner = game.unit(each).owner;
    return conquering ? has_stranger(game, owner, to) : !is_friendly(game, owner, to);
  };
  if (is_barred(unit) ||
      (!facts.cargo.empty() && std::ranges::any_of(all_cargo(game, unit), is_barred))) {
    return has_strangers_city(game, facts.owner, to) ? "that city is not an ally's"
                                                     : "another player's unit is in the way";
  }
  if (const Obstacle obstacle = terrain_obstacle(game, unit, to)) {
    return obstacle;
  }
  if (is_closed_border(game, facts.owner, facts.type, game.tile(to).owner)) {
    return "a peace treaty closes that territory to it";
  }
  if (!can_leave_transport(game, unit)) {
    return "it can leave its transport only in a city or a base";
  }
  return unless(!breaks_zone_of_control(game, unit, to),
                "it would pass from one enemy zone of control to another");
}

bool is_closed_border(const Game& game, PlayerId mover, UnitTypeId type, PlayerId tile_owner) {
  return tile_owner && tile_owner != mover &&
         game.world.stance(mover, tile_owner).state == DiplomaticState::peace &&
         !game.rules().unit_types[type].flags.contains(UnitFlag::non_mil);
}

bool obeys_zones_of_control(const Ruleset& rules, UnitTypeId type) {
  return rules.class_of(type).flags.contains(UnitClassFlag::zoc) &&
         !rules.unit_types[type].flags.contains(UnitFlag::ig_zoc);
}

bool is_contested(const Game& game, PlayerId player, TileId tile, bool as_seen) {
  return std::ranges::any_of(game.grid().neighbours(tile), [&](TileId near) {
    return exerts_control(game, player, near, as_seen);
  });
}

bool has_stranger(const Game& game, PlayerId player, TileId tile) {
  return std::ranges::any_of(game.world.units_by_owner(tile), [&](UnitId unit) {
    return !game.world.allied(player, game.unit(unit).owner);
  });
}

bool is_friendly(const Game& game, PlayerId player, TileId tile) {
  return !has_strangers_city(game, player, tile) && !has_stranger(game, player, tile);
}

bool refuels_at(const Game& game, UnitId unit, TileId tile) {
  const UnitType& type = game.world.type_of(unit);
  if (game.tile(tile).city) {
    return !has_strangers_city(game, game.unit(unit).owner, tile);
  }
  const auto refuels = [&](ExtraId id) {
    const Extra& extra = game.rules().extras[id];
    return extra.flags.contains(ExtraFlag::refuel) && extra.native_to.contains(type.unit_class);
  };
  return std::ranges::any_of(game.world.ground(tile).extras, refuels) ||
         (type.flags.contains(UnitFlag::coast) && is_coastal(game.world, tile));
}

bool can_survive_at(const Game& game, UnitId unit, TileId tile) {
  const UnitType& type = game.world.type_of(unit);
  if (!can_exist_at(game.world, game.unit(unit).type, tile)) {
    return false;
  }
  const int wear = type.hit_points * game.world.class_of(unit).hp_loss_pct / 100;
  return (type.fuel == 0 && game.effect(EffectType::unit_recover, unit) >= wear) ||
         game.tile(tile).city || refuels_at(game, unit, tile);
}

}  // namespace civrules::game
