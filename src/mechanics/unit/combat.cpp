#include "mechanics/unit/combat.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/map/native_tiles.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/player/relations.hpp"
#include "mechanics/unit/transport.hpp"

namespace civrules {
namespace {

constexpr int power_factor = 10;

const UnitType& type_of(const GameFacts& game, const Combatant& combatant) {
  return game.rules().unit_types[combatant.type];
}

int veteran_power(const UnitType& type, int strength, int level) {
  return strength * power_factor * type.veteran_levels[static_cast<std::size_t>(level)].power_pct /
         100;
}

int combat_bonus(const UnitType& type, CombatBonusKind kind, const UnitType& against) {
  int total = 0;
  for (const CombatBonus& each : type.bonuses) {
    total += each.kind == kind && against.flags.contains(each.flag) ? each.value : 0;
  }
  return total;
}

int attack_power(const FogObserver& observer, const Combatant& attacker, TileId target) {
  const GameFacts& game = observer.game();
  const UnitType& type = type_of(game, attacker);
  const int fragments = game.rules().movement.fragments;
  int power = veteran_power(type, type.attack, attacker.veteran);
  if (game.rules().combat.tired_attack && attacker.moves < fragments) {
    power = power * attacker.moves / fragments;
  }
  Context context = observer.context(attacker.owner, target, attacker.type);
  if (game.rules().action_rules.effects_see_the_actor) {
    context.unit = attacker.unit;
    context.action = attacker.action;
  }
  return std::max(0, power * (100 + observer.effect(EffectType::attack_bonus, context)) / 100);
}

int fortification_pct(const FogObserver& observer, const Combatant& defender) {
  const GameFacts& game = observer.game();
  const bool is_sheltered = defender.fortified || observer.city(defender.tile);
  const int built_in = is_sheltered && can_fortify(game.rules(), defender.type)
                           ? game.rules().combat.built_in_fortify_pct
                           : 0;
  Context context = observer.context(defender.owner, defender.tile, defender.type);
  context.unit = defender.unit;
  context.activity = defender.fortified ? Activity::fortified : Activity::idle;
  return built_in + observer.effect(EffectType::fortify_defense_bonus, context);
}

/// Every step truncates, as Freeciv's do.
int defense_power(const FogObserver& observer, const Combatant& defender, const UnitType& attacker,
                  int walls_pct) {
  const GameFacts& game = observer.game();
  const UnitType& type = type_of(game, defender);
  const UnitClass& unit_class = game.rules().class_of(defender.type);
  const TerrainWithExtras& ground = *observer.ground(defender.tile);
  int power = veteran_power(type, type.defense, defender.veteran);
  if (unit_class.flags.contains(UnitClassFlag::terrain_defense)) {
    power = power * (100 + game.rules().terrains[ground.terrain].defense_bonus) / 100;
  }
  if (!ground.native_to.contains(type.unit_class)) {
    power = power * unit_class.non_native_def_pct / 100;
  }
  using enum CombatBonusKind;
  const int in_city =
      observer.city(defender.tile) ? combat_bonus(type, city_defense_pct, attacker) : 0;
  const int multiplier_pct = 100 + 100 * combat_bonus(type, defense_multiplier, attacker) +
                             combat_bonus(type, defense_multiplier_pct, attacker);
  const int divider_pct = 100 + 100 * combat_bonus(attacker, defense_divider, type) +
                          combat_bonus(attacker, defense_divider_pct, type);
  if (in_city != 0) {
    // The unit's own bonus in a city takes the place of the city's.
    power = static_cast<int>(std::int64_t{power} * multiplier_pct * (100 + in_city) / 10'000);
  } else {
    power = power * multiplier_pct / 100 * (100 + walls_pct) / 100;
  }
  power = std::max(0, power);
  power = power * 100 / std::max(1, divider_pct);
  power += power * extras_defense_pct(observer, type.unit_class, defender.tile) / 100;
  return std::max(0, power * (100 + fortification_pct(observer, defender)) / 100);
}

void set_firepower(const FogObserver& observer, const Combatant& attacker,
                   const Combatant& defender, int walls_pct, CombatOdds& result) {
  const GameFacts& game = observer.game();
  const UnitType& striker = type_of(game, attacker);
  const UnitType& target = type_of(game, defender);
  const bool in_city = static_cast<bool>(observer.city(defender.tile));
  const CombatRules& rules = game.rules().combat;
  int attack = striker.firepower;
  int defense = target.firepower;
  if (in_city && striker.flags.contains(UnitFlag::city_buster)) {
    attack *= 2;
  }
  if (walls_pct > 0 && striker.flags.contains(UnitFlag::bad_wall_attacker)) {
    attack = std::min(attack, rules.low_firepower_against_walls);
  }
  if (in_city && target.flags.contains(UnitFlag::bad_city_defender)) {
    attack *= 2;
    defense = std::min(defense, rules.low_firepower_in_port);
  }
  if (combat_bonus(striker, CombatBonusKind::firepower_1, target) != 0) {
    defense = std::min(defense, rules.low_firepower_by_bonus);
  }
  const auto suits_striker = [&](TileId tile) {
    return observer.ground(tile)->native_to.contains(striker.unit_class);
  };
  // Both firepowers are low across a boundary that neither can cross, as when a ship shells the
  // shore.
  if (game.rules().class_of(defender.type).is_hard_to_shell && !suits_striker(defender.tile) &&
      (observer.can_exist_at(defender.type, attacker.tile) == Truth::no ||
       !suits_striker(attacker.tile))) {
    attack = std::min(attack, rules.low_firepower_across_shore);
    defense = std::min(defense, rules.low_firepower_across_shore);
  }
  result.attacker_firepower = std::max(attack, 1);
  result.defender_firepower = std::max(defense, 1);
}

bool can_defend(const FogObserver& observer, UnitId attacker, UnitId defender, ActionId action) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(defender);
  if (!is_reachable(observer, attacker, defender, action)) {
    return false;
  }
  const TransportedDefence aboard = game.world.type_of(defender).transported_defence;
  if (unit.transport && observer.sees(unit.transport) &&
      aboard != TransportedDefence::if_it_can_get_off) {
    return aboard == TransportedDefence::always;
  }
  return observer.can_exist_at(unit.type, unit.tile) != Truth::no &&
         (!unit.transport || !observer.sees(unit.transport) || can_leave_transport(game, defender));
}

int rounds_to_kill(int hit_points, int firepower) {
  return (hit_points + firepower - 1) / firepower;
}

/// The chance of winning `wins` rounds before losing `losses`.
double win_chance(int attack, int defense, int wins, int losses) {
  const double lose =
      attack + defense == 0 ? 0.5 : static_cast<double>(defense) / (attack + defense);
  const double win = 1 - lose;
  // Multiplied out, since pow() may differ from one machine to the next. In a fight of thousands of
  // rounds the terms leave the range of a double, so they are kept in units of 2 to the `exponent`.
  constexpr double huge = 0x1p500;
  int exponent = 0;
  double term = 1;
  for (int round = 1; round < wins; ++round) {
    term *= win;
    if (term < 1 / huge) {
      term *= huge;
      exponent -= std::ilogb(huge);
    }
  }
  double sum = term;
  for (int lost = 1; lost < losses; ++lost) {
    term = term * (wins - 1 + lost) / lost * lose;
    sum += term;
    if (sum > huge) {
      term /= huge;
      sum /= huge;
      exponent += std::ilogb(huge);
    }
  }
  return std::ldexp(sum * win, exponent);
}

}  // namespace

bool can_fortify(const Ruleset& rules, UnitTypeId type) {
  return rules.class_of(type).flags.contains(UnitClassFlag::can_fortify) &&
         !rules.unit_types[type].flags.contains(UnitFlag::cant_fortify);
}

Combatant combatant_of(const GameFacts& game, UnitId unit) {
  const Unit& facts = game.unit(unit);
  return {.owner = facts.owner,
          .type = facts.type,
          .tile = facts.tile,
          .veteran = facts.veteran,
          .hit_points = facts.hit_points,
          .moves = facts.moves,
          .fortified = facts.activity == Activity::fortified,
          .unit = unit};
}

CombatOdds combat_odds(const FogObserver& observer, const Combatant& attacker,
                       const Combatant& defender) {
  const GameFacts& game = observer.game();
  // The defender's owner and tile, but the attacker's type.
  const int walls_pct = observer.effect(
      EffectType::defend_bonus, observer.context(defender.owner, defender.tile, attacker.type));
  CombatOdds result{
      .attack_power = attack_power(observer, attacker, defender.tile),
      .defense_power = defense_power(observer, defender, type_of(game, attacker), walls_pct)};
  set_firepower(observer, attacker, defender, walls_pct, result);
  result.win_chance = win_chance(result.attack_power, result.defense_power,
                                 rounds_to_kill(defender.hit_points, result.attacker_firepower),
                                 rounds_to_kill(attacker.hit_points, result.defender_firepower));
  return result;
}

CombatOdds combat_odds(const FogObserver& observer, UnitId attacker, UnitId defender) {
  const GameFacts& game = observer.game();
  return combat_odds(observer, combatant_of(game, attacker), combatant_of(game, defender));
}

int extras_defense_pct(const FogObserver& observer, UnitClassId unit_class, TileId tile) {
  const GameFacts& game = observer.game();
  // Freeciv's help says that a NaturalDefense extra multiplies the others, but its server adds all.
  int total = 0;
  for (const ExtraId id : observer.ground(tile)->extras) {
    const Extra& extra = game.rules().extras[id];
    total += extra.native_to.contains(unit_class) ? extra.defense_bonus : 0;
  }
  return total;
}

bool is_reachable(const FogObserver& observer, UnitId attacker, UnitId defender, ActionId action) {
  const GameFacts& game = observer.game();
  const UnitClassId unit_class = game.world.type_of(defender).unit_class;
  const TileId tile = game.unit(defender).tile;
  if (!game.world.class_of(defender).flags.contains(UnitClassFlag::unreachable) ||
      game.world.type_of(attacker).targets.contains(unit_class) || game.tile(tile).city ||
      has_native_base(game.world, unit_class, tile)) {
    return true;
  }
  Context context = game.world.context(defender);
  context.action = action;
  return observer.effect(EffectType::unit_reachable, context, FogAssumption::best) > 0;
}

bool has_stack_death(const GameFacts& game, TileId tile) {
  return game.settings().is_on(Setting::killstack) && !game.tile(tile).city &&
         !game.world.ground(tile).extra_flags.contains(ExtraFlag::no_stack_death);
}

std::optional<Obstacle> attack_obstacle(const FogObserver& observer, UnitId attacker, TileId tile,
                                        ActionId action) {
  const GameFacts& game = observer.game();
  const PlayerId player = game.unit(attacker).owner;
  const PlayerId holder = observer.city_owner(tile);
  const auto is_spared = [&](UnitId each) { return !at_war(game, player, game.unit(each).owner); };
  if ((holder && !at_war(game, player, holder)) || observer.any_unit(tile, is_spared)) {
    return obstacle::not_at_war;
  }
  return reach_obstacle(observer, attacker, tile, action);
}

std::optional<Obstacle> reach_obstacle(const FogObserver& observer, UnitId attacker, TileId tile,
                                       ActionId action) {
  const GameFacts& game = observer.game();
  const auto protects = [&](UnitId each) {
    return !game.unit(each).transport && game.world.type_of(each).protects_stack &&
           !is_reachable(observer, attacker, each, action);
  };
  const auto defends = [&](UnitId each) { return can_defend(observer, attacker, each, action); };
  if ((game.settings().is_on(Setting::unreachableprotects) && observer.any_unit(tile, protects)) ||
      !(observer.has_hidden_garrison(tile) || observer.any_unit(tile, defends))) {
    return obstacle::units_unreachable;
  }
  const UnitType& type = game.world.type_of(attacker);
  return unless(
      observer.ground(tile)->native_to.contains(type.unit_class) ||
          (game.world.class_of(attacker).flags.contains(UnitClassFlag::attack_non_native) &&
           !type.flags.contains(UnitFlag::only_native_attack)),
      obstacle::cannot_attack_terrain);
}

int bombard_rounds(const GameFacts& game, UnitId unit) {
  const UnitType& type = game.world.type_of(unit);
  return game.rules().combat.damage_reduces_bombard_rate
             ? std::max(1, type.bombard_rate * game.unit(unit).hit_points / type.hit_points)
             : type.bombard_rate;
}

bool is_barbarian_leader(const GameFacts& game, UnitId unit) {
  return game.player(game.unit(unit).owner).is_barbarian() &&
         game.world.type_of(unit).roles.contains(UnitRole::barbarian_leader);
}

UnitId best_defender(const FogObserver& observer, UnitId attacker, TileId tile, ActionId action) {
  const GameFacts& game = observer.game();
  UnitId best;
  std::tuple<int, int, std::int64_t> best_rank;
  for (const UnitId id : game.tile(tile).units) {
    const Unit& unit = game.unit(id);
    if (!observer.sees(id) || !can_defend(observer, attacker, id, action)) {
      continue;
    }
    const CombatOdds odds = combat_odds(observer, attacker, id);
    const bool shielded =
        game.world.type_of(id).flags.contains(UnitFlag::game_loss) && !has_stack_death(game, tile);
    const std::tuple rank{shielded ? -1 : static_cast<int>(100000 * (1 - odds.win_chance)),
                          -base_cost(game, unit.type),
                          std::int64_t{odds.defense_power} * odds.defender_firepower *
                              rounds_to_kill(unit.hit_points, odds.attacker_firepower)};
    if (!best || rank > best_rank) {
      best = id;
      best_rank = rank;
    }
  }
  return best;
}

}  // namespace civrules
