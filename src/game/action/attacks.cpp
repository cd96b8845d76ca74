#include "game/action/attacks.hpp"

#include <algorithm>
#include <array>

#include "engine/conditions/evaluate.hpp"
#include "engine/map/native_tiles.hpp"
#include "game/action/covert.hpp"
#include "game/action/perform.hpp"
#include "game/city/buildings.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/map/random_extras.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/messages/tell.hpp"
#include "game/outcome/outcomes.hpp"
#include "game/player/players.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/relocation.hpp"
#include "game/unit/work.hpp"
#include "mechanics/map/tile_changes.hpp"
#include "mechanics/unit/combat.hpp"
#include "mechanics/unit/movement.hpp"
#include "messages/phrases.hpp"

namespace civrules::game {
namespace {

bool attacker_hits(Game& game, const CombatOdds& odds) {
  return game.state.random.combat.below(odds.attack_power + odds.defense_power) >=
         odds.defense_power;
}

CombatOdds odds_by(const Game& game, UnitId attacker, UnitId defender, ActionId action) {
  Combatant striker = combatant_of(game, attacker);
  striker.action = action;
  return combat_odds(game, striker, combatant_of(game, defender));
}

void fight_rounds(Game& game, UnitId attacker, UnitId defender, const CombatOdds& odds) {
  const int limit = game.effect(EffectType::combat_rounds, attacker);
  int& attacker_hp = game.world.details(attacker).hit_points;
  int& defender_hp = game.world.details(defender).hit_points;
  if (odds.attack_power == 0) {
    attacker_hp = 0;
  } else if (odds.defense_power == 0) {
    defender_hp = 0;
  }
  for (int round = 0; attacker_hp > 0 && defender_hp > 0 && (limit <= 0 || round < limit);
       ++round) {
    if (attacker_hits(game, odds)) {
      defender_hp = std::max(0, defender_hp - odds.attacker_firepower);
    } else {
      attacker_hp = std::max(0, attacker_hp - odds.defender_firepower);
    }
  }
}

/// Runs the combat rounds, then promotes the survivors and takes off the moves that wounds cost.
void fight(Game& game, UnitId attacker, UnitId defender, ActionId action) {
  struct Side {
    UnitId unit;
    int moves_used;
    std::int64_t strength;
  };
  const auto side = [&](UnitId unit, std::int64_t power, int firepower) {
    return Side{unit, move_rate(game, unit) - game.unit(unit).moves,
                power * game.unit(unit).hit_points * firepower};
  };
  const CombatRules& rules = game.rules().combat;
  const CombatOdds odds = odds_by(game, attacker, defender, action);
  const std::array sides{side(attacker, odds.attack_power, odds.attacker_firepower),
                         side(defender, odds.defense_power, odds.defender_firepower)};
  const std::int64_t total = std::max<std::int64_t>(sides[0].strength + sides[1].strength, 1);
  fight_rounds(game, attacker, defender, odds);
  const bool someone_died =
      game.unit(attacker).hit_points == 0 || game.unit(defender).hit_points == 0;
  const bool is_real = odds.attack_power > 0 && odds.defense_power > 0;
  const bool promotes = (someone_died || !rules.only_killing_makes_veteran) &&
                        (is_real || !rules.only_real_fight_makes_veteran);
  for (const auto& [unit, moves_used, strength] : sides) {
    if (promotes && game.unit(unit).hit_points > 0) {
      maybe_promote(
          game, unit,
          rules.odds_scale_promotion ? static_cast<int>(200 * (total - strength) / total) : 100);
    }
    game.world.details(unit).moves = std::max(0, move_rate(game, unit) - moves_used);
  }
}

void kill_citizen(Game& game, UnitId attacker, const ActionAttempt& attempt) {
  const CityId city = game.tile(attempt.target.tile).city;
  if (!city || !game.settings().is_on(Setting::killcitizen) ||
      !game.world.class_of(attacker).flags.contains(UnitClassFlag::kill_citizen) ||
      (game.city(city).size == 1 && game.rules().combat.attacks_spare_last_citizen)) {
    return;
  }
  Context context = game.world.context(city);
  if (game.rules().action_rules.effects_see_the_actor) {
    context.unit = attacker;
    context.unit_type = game.unit(attacker).type;
    context.action = attempt.action;
  }
  if (game.effect(EffectType::unit_no_lose_pop, context) <= 0) {
    shrink_city(game, city, 1,
                game.rules().actions[attempt.action].result == ActionResult::bombard
                    ? CitySizeReason::bombard
                    : CitySizeReason::attack,
                game.unit(attacker).owner);
  }
}

void collect_ransom(Game& game, UnitId attacker, TileId tile) {
  const std::vector<UnitId>& units = game.tile(tile).units;
  const auto is_leader = [&](UnitId each) { return is_barbarian_leader(game, each); };
  if (!game.world.class_of(attacker).flags.contains(UnitClassFlag::collect_ransom) ||
      !std::ranges::all_of(units, is_leader)) {
    return;
  }
  const PlayerId barbarians = game.unit(units.front()).owner;
  const int ransom = std::min(game.rules().combat.ransom_gold * static_cast<int>(units.size()),
                              std::max(0, game.player(barbarians).gold));
  add_gold(game, barbarians, -ransom);
  add_gold(game, game.unit(attacker).owner, ransom);
  tell_owner(game, news::leader_ransomed, attacker, ransom);
}

/// `pursuit` is the moves with which the attacker could follow.
bool escapes(Game& game, UnitId id, UnitId attacker, int pursuit) {
  const Unit& unit = game.unit(id);
  if (!may_escape_stack(game, id) ||
      game.world.type_of(attacker).flags.contains(UnitFlag::can_kill_escaping) ||
      pursuit >= unit.moves || !game.state.random.combat.chance(50)) {
    return false;
  }
  std::vector<TileId> ways = copy_of(game.grid().neighbours(unit.tile));
  std::erase_if(ways, [&](TileId to) {
    return game.tile(to).city || !game.tile(to).units.empty() ||
           !can_exist_at(game.world, unit.type, to) ||
           unit.moves - step_cost(game, id, unit.tile, to) < pursuit;
  });
  if (ways.empty()) {
    return false;
  }
  // Among equals Freeciv takes the last.
  std::ranges::reverse(ways);
  const TileId refuge = *std::ranges::max_element(ways, {}, [&](TileId to) {
    return extras_defense_pct(game, game.world.type_of(id).unit_class, to);
  });
  if (game.rules().action_rules.moves_are_actions) {
    return perform_first_legal(game, id, game.rules().action_rules.stack_escapes, {refuge});
  }
  spend_moves(game, id, step_cost(game, id, unit.tile, refuge));
  put_unit(game, id, refuge);
  return true;
}

void kill_stack(Game& game, UnitId attacker, const ActionAttempt& attempt) {
  const UninterruptedStep step(game);
  const TileId tile = attempt.target.tile;
  const int paid = game.rules().action_rules.attacks_are_paid_before_escapes
                       ? action_move_cost(game, attacker, attempt.action)
                       : 0;
  const int pursuit = std::max(0, game.unit(attacker).moves - paid);
  const PlayerId victor = game.unit(attacker).owner;
  for (const UnitId id : copy_of(game.tile(tile).units)) {
    // An escaping unit may set off an auto-attack or a hut, so anything may be gone.
    if (game.world.has(id) && game.world.has(attacker) && game.unit(id).tile == tile &&
        is_reachable(game, attacker, id, attempt.action) && !escapes(game, id, attacker, pursuit)) {
      tell_owner(game, news::unit_lost_with_defender, id);
      lose_unit(game, id, UnitLossReason::killed, victor);
    }
  }
}

void defeat(Game& game, UnitId winner, UnitId loser, TileId where) {
  Context context = game.world.context(winner);
  context.city = {};
  context.other_player = game.unit(loser).owner;
  tell(game, context.player, where, news::fight_won, winner, game.unit(loser).type,
       context.other_player);
  tell(game, context.other_player, where, news::fight_lost, loser, game.unit(winner).type,
       context.player);
  game.fire(Event::combat_won, context);
  lose_unit(game, loser, UnitLossReason::killed, context.player);
}

/// Moves the winner onto the emptied tile. The attack's own cost pays for one move of the step.
void occupy(Game& game, UnitId winner, const ActionAttempt& attempt) {
  // Unit_Lost sees the tile as its last defender left it.
  const PlayerId owner = game.unit(winner).owner;
  apply_outcomes_between_steps(game);
  if (!game.world.has(winner) || game.unit(winner).owner != owner ||
      has_stranger(game, owner, attempt.target.tile)) {
    return;
  }
  const int before = game.unit(winner).moves;
  const int full = move_rate(game, winner);
  game.world.details(winner).moves = full;
  const bool has_moved = advance_after(game, winner, attempt);
  if (game.world.has(winner)) {
    const int cost = full - game.unit(winner).moves - game.rules().movement.fragments;
    game.world.details(winner).moves = has_moved ? std::max(0, before - std::max(0, cost)) : before;
  }
}

/// The chance that the attacker beats whoever defends the tile.
double chance_against(const Game& game, UnitId attacker, TileId tile) {
  const UnitId defender = best_defender(game, attacker, tile);
  return defender ? combat_odds(game, attacker, defender).win_chance : 0;
}

/// The first action by which the unit may strike the mover.
ActionCheck auto_attack_on(const Game& game, UnitId attacker, UnitId mover) {
  const ActionRules& rules = game.rules().action_rules;
  Context context = game.world.context(attacker);
  context.other_player = game.unit(mover).owner;
  if (game.unit(attacker).moves > 0 && holds(game.world, rules.auto_attacker, context)) {
    for (const ActionId action : rules.auto_attacks) {
      const bool is_on_unit = game.rules().actions[action].target == ActionTarget::unit;
      if (const ActionCheck checked = check_exact_action(
              game, attacker, action, {game.unit(mover).tile, is_on_unit ? mover : UnitId()})) {
        return checked;
      }
    }
  }
  return {obstacle::not_enabled};
}

bool wants_auto_attack(const Game& game, UnitId attacker, UnitId mover, ActionId action) {
  const TileId post = game.unit(attacker).tile;
  const bool is_fight = game.rules().actions[action].acts_as == Action::attack;
  const double chance = is_fight ? chance_against(game, attacker, game.unit(mover).tile) : 1;
  const bool holds_city_alone = game.tile(post).city && game.tile(post).units.size() == 1;
  return chance > (holds_city_alone ? 0.9 : 0.25) &&
         (game.world.type_of(mover).flags.contains(UnitFlag::provoking) ||
          chance > 1 - chance_against(game, mover, post));
}

/// The units that may auto-attack the mover, with the best odds first.
std::vector<UnitId> auto_attackers_of(const Game& game, UnitId mover) {
  const Unit& target = game.unit(mover);
  std::vector<UnitId> attackers;
  for (const TileId near : game.grid().neighbours(target.tile)) {
    if (!has_stranger(game, target.owner, near)) {
      continue;
    }
    for (const UnitId id : game.tile(near).units) {
      if (game.world.stance(game.unit(id).owner, target.owner).state == DiplomaticState::war) {
        attackers.push_back(id);
      }
    }
  }
  std::ranges::stable_sort(attackers, std::greater(),
                           [&](UnitId id) { return chance_against(game, id, target.tile); });
  return attackers;
}

/// The city near the tile that shoots down the attacker's nuclear weapon, or nothing.
CityId interceptor_of(Game& game, PlayerId attacker, TileId tile) {
  for (const TileId near : game.grid().within(tile, 2)) {
    const CityId city = game.tile(near).city;
    if (!city) {
      continue;
    }
    const Context context{
        .player = game.city(city).owner, .other_player = attacker, .city = city, .tile = tile};
    if (game.state.random.combat.chance(game.effect(EffectType::nuke_proof, context))) {
      return city;
    }
  }
  return {};
}

/// Wonders, and buildings that are at all hard to sabotage, withstand a blast.
void blast_buildings(Game& game, PlayerId attacker, CityId city) {
  const int chance = game.effect(EffectType::nuke_improvement_pct, attacker);
  for (const BuildingId building : improvements_of(game, city)) {
    if (chance > 0 && game.rules().buildings[building].sabotage == 100 &&
        game.state.random.combat.chance(chance)) {
      lose_building(game, city, building, BuildingLossReason::attacked);
      tell(game, game.city(city).owner, game.city(city).tile, news::foreign_strike, attacker,
           statement(game, phrase::building_sabotaged, building, city));
    }
  }
}

void blast_extras(Game& game, PlayerId attacker, TileId tile) {
  const int chance = game.effect(EffectType::nuke_infrastructure_pct,
                                 {.player = attacker,
                                  .other_player = game.tile(tile).extras_owner,
                                  .city = game.tile(tile).city});
  if (chance <= 0) {
    return;
  }
  const Context remover{.player = attacker, .other_player = game.tile(tile).owner, .tile = tile};
  for (const ExtraId extra : game.rules().action_rules.infrastructure) {
    // Freeciv21 counts a roll that equals the chance as a hit.
    if (game.world.has_extra(tile, extra) && !is_granted_to_centre(game, extra, tile) &&
        may_hold(game.world, game.rules().extras[extra].removal_reqs, remover) &&
        game.state.random.combat.chance(chance + 1)) {
      remove_extra(game, tile, extra);
    }
  }
}

void blast_tile(Game& game, PlayerId attacker, TileId tile) {
  const CombatRules& rules = game.rules().combat;
  const int survival_pct = game.tile(tile).city ? rules.nuke_survival_pct : 0;
  for (const UnitId unit : copy_of(game.tile(tile).units)) {
    if (game.world.has(unit) && game.unit(unit).tile == tile &&
        !(survival_pct > 0 && game.state.random.combat.chance(survival_pct))) {
      tell_owner(game, news::unit_lost_in_blast, unit);
      lose_unit(game, unit, UnitLossReason::nuke, attacker);
    }
  }
  if (const CityId city = game.tile(tile).city) {
    blast_buildings(game, attacker, city);
    const int hundredths = game.city(city).size * rules.nuke_population_loss_pct;
    shrink_city(game, city, (hundredths + (rules.rounds_nuke_loss ? 50 : 0)) / 100,
                CitySizeReason::nuke, attacker);
  }
  blast_extras(game, attacker, tile);
  if (game.state.random.combat.chance(50)) {
    add_random_extra(game, tile, ExtraCause::fallout);
  }
}

}  // namespace

void attack(Game& game, UnitId attacker, const ActionAttempt& attempt) {
  const TileId tile = attempt.target.tile;
  const UnitId defender = best_defender(game, attacker, tile, attempt.action);
  abandon_task(game, attacker);
  fight(game, attacker, defender, attempt.action);
  if (game.unit(attacker).hit_points == 0) {
    defeat(game, defender, attacker, tile);
    return;
  }
  if (game.unit(defender).hit_points > 0) {
    for (const UnitId side : {attacker, defender}) {
      tell_owner(game, news::fight_undecided, side, game.unit(side).hit_points);
    }
    return;
  }
  game.world.details(attacker).moved = true;
  if (game.rules().action_rules.attacks_collect_ransom ||
      game.rules().actions[attempt.action].result == ActionResult::collect_ransom) {
    collect_ransom(game, attacker, tile);
  }
  defeat(game, attacker, defender, tile);
  if (has_stack_death(game, tile)) {
    kill_stack(game, attacker, attempt);
  }
  if (game.world.has(attacker)) {
    kill_citizen(game, attacker, attempt);
  }
  const int chance = game.settings()[Setting::occupychance];
  if (game.world.has(attacker) && !is_spent_by(game, attacker, attempt.action) && chance > 0 &&
      game.state.random.combat.chance(chance)) {
    occupy(game, attacker, attempt);
  }
}

void wipe_out(Game& game, UnitId attacker, const ActionAttempt& attempt) {
  const PlayerId player = game.unit(attacker).owner;
  for (const UnitId unit : copy_of(game.tile(attempt.target.tile).units)) {
    if (game.world.has(unit) && game.unit(unit).tile == attempt.target.tile) {
      tell_owner(game, news::unit_wiped_out, unit, player);
      lose_unit(game, unit, UnitLossReason::killed, player);
    }
  }
  occupy(game, attacker, attempt);
}

void bombard(Game& game, UnitId attacker, const ActionAttempt& attempt) {
  const TileId tile = attempt.target.tile;
  const int fewest = game.rules().actions[attempt.action].is_lethal ? 0 : 1;
  const int rounds = bombard_rounds(game, attacker);
  for (const UnitId defender : copy_of(game.tile(tile).units)) {
    if (!game.world.has(defender) || game.unit(defender).tile != tile ||
        !is_reachable(game, attacker, defender, attempt.action)) {
      continue;
    }
    const CombatOdds odds = odds_by(game, attacker, defender, attempt.action);
    int& hit_points = game.world.details(defender).hit_points;
    const int floor_pct = game.effect(EffectType::bombard_limit_pct, defender);
    const int least =
        std::clamp(game.world.type_of(defender).hit_points * floor_pct / 100, fewest, hit_points);
    for (int round = 0; round < rounds; ++round) {
      hit_points =
          std::max(least, hit_points - (attacker_hits(game, odds) ? odds.attacker_firepower : 0));
    }
    if (hit_points > 0) {
      tell_owner(game, news::unit_bombarded, defender, hit_points);
    } else {
      tell_owner(game, news::unit_lost_to_bombardment, defender);
      lose_unit(game, defender, UnitLossReason::killed, game.unit(attacker).owner);
    }
  }
  tell_owner(game, news::unit_has_bombarded, attacker);
  abandon_task(game, attacker);
  kill_citizen(game, attacker, attempt);
}

ActionEnd strike(Game& game, UnitId attacker, const ActionAttempt& attempt) {
  const TileId tile = attempt.target.tile;
  const CityId city = game.tile(tile).city;
  const bool is_at_building =
      game.rules().actions[attempt.action].result == ActionResult::strike_building;
  const BuildingId building = attempt.target.building;
  if (!roll_for_success(game, attacker, attempt) ||
      (is_at_building && !game.city(city).buildings.contains(building))) {
    tell_owner(game, news::strike_failed, attacker);
    spend_moves(game, attacker, game.rules().movement.fragments);
    return ActionEnd::failed;
  }
  if (is_at_building) {
    lose_building(game, city, building, BuildingLossReason::attacked, attacker);
  } else {
    set_shields(game, city, 0);
  }
  const Statement result = is_at_building
                               ? statement(game, phrase::building_sabotaged, building, city)
                               : statement(game, phrase::production_sabotaged, city);
  tell_owner(game, news::own_strike, attacker, result);
  tell(game, game.city(city).owner, tile, news::foreign_strike, game.unit(attacker).owner, result);
  return ActionEnd::succeeded;
}

ActionEnd launch_nuke(Game& game, UnitId weapon, const ActionAttempt& attempt) {
  const PlayerId player = game.unit(weapon).owner;
  const UnitTypeId type = game.unit(weapon).type;
  if (const CityId interceptor = interceptor_of(game, player, attempt.target.tile)) {
    lose_unit(game, weapon, UnitLossReason::shot_down, game.city(interceptor).owner);
    tell(game, player, attempt.target.tile, news::nuclear_attack_stopped);
    return ActionEnd::caught;
  }
  if (is_spent_by(game, weapon, attempt.action)) {
    remove_unit(game, weapon, UnitLossReason::detonated);
  }
  detonate(game, player, type, attempt);
  return ActionEnd::succeeded;
}

void detonate(Game& game, PlayerId attacker, UnitTypeId weapon, const ActionAttempt& attempt) {
  const TileId centre = attempt.target.tile;
  const int radius_sq = game.effect(
      EffectType::nuke_blast_radius_1_sq,
      {.player = attacker, .tile = centre, .unit_type = weapon, .action = attempt.action});
  tell_everyone(game, news::nuclear_blast, attacker);
  for (const TileId tile : game.grid().within_squared(centre, std::max(radius_sq, 0))) {
    blast_tile(game, attacker, tile);
  }
  signal(game, ScriptSignal::nuke_exploded, centre, attacker);
}

void run_auto_attacks_on(Game& game, UnitId mover) {
  if (!game.settings().is_on(Setting::autoattack)) {
    return;
  }
  const PlayerId owner = game.unit(mover).owner;

  for (const UnitId attacker : auto_attackers_of(game, mover)) {
    if (!game.world.has(mover) || game.unit(mover).owner != owner) {
      return;
    }
    if (!game.world.has(attacker)) {
      continue;
    }
    if (const ActionCheck checked = auto_attack_on(game, attacker, mover);
        checked && wants_auto_attack(game, attacker, mover, checked.attempt.action)) {
      perform(game, attacker, checked.attempt);
    }
  }
}

}  // namespace civrules::game
