#include "game/action/attacks.hpp"

#include <algorithm>
#include <array>

#include "engine/map/native_tiles.hpp"
#include "game/action/perform.hpp"
#include "game/city/conquest.hpp"
#include "game/city/growth.hpp"
#include "game/map/random_extras.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/relocation.hpp"
#include "game/unit/work.hpp"
#include "mechanics/unit/combat.hpp"
#include "mechanics/unit/movement.hpp"

namespace civrules::game {
namespace {

bool attacker_hits(Game& game, const CombatOdds& odds) {
  return game.state.random.combat.below(odds.attack_power + odds.defense_power) >=
         odds.defense_power;
}

void fight_rounds(Game& game, UnitId attacker, UnitId defender) {
  const CombatOdds odds = combat_odds(game, attacker, defender);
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

/// Runs the combat rounds, then promotes the survivors and deducts their moves.
void fight(Game& game, UnitId attacker, UnitId defender) {
  const auto spent = [&](UnitId unit) { return move_rate(game, unit) - game.unit(unit).moves; };
  const std::array<std::pair<UnitId, int>, 2> sides{
      {{attacker, spent(attacker) + game.rules().movement.fragments}, {defender, spent(defender)}}};
  fight_rounds(game, attacker, defender);
  const bool someone_died =
      game.unit(attacker).hit_points == 0 || game.unit(defender).hit_points == 0;
  for (const auto& [unit, used] : sides) {
    if (game.unit(unit).hit_points > 0 &&
        (someone_died || !game.rules().combat.only_killing_makes_veteran)) {
      maybe_promote(game, unit);
    }
    game.world.details(unit).moves = std::max(0, move_rate(game, unit) - used);
  }
  if (game.world.type_of(attacker).flags.contains(UnitFlag::one_attack)) {
    game.world.details(attacker).moves = 0;
  }
}

void kill_citizen(Game& game, UnitId attacker, TileId tile) {
  const CityId city = game.tile(tile).city;
  if (city && game.city(city).size > 1 && game.settings().is_on(Setting::killcitizen) &&
      game.world.class_of(attacker).flags.contains(UnitClassFlag::kill_citizen) &&
      game.effect(EffectType::unit_no_lose_pop, city) <= 0) {
    shrink_city(game, city, 1);
  }
}

void collect_ransom(Game& game, UnitId attacker, TileId tile) {
  const std::vector<UnitId>& units = game.tile(tile).units;
  const auto is_leader = [&](UnitId each) {
    return game.player(game.unit(each).owner).is_barbarian() &&
           game.world.type_of(each).roles.contains(UnitRole::barbarian_leader);
  };
  if (!game.world.class_of(attacker).flags.contains(UnitClassFlag::collect_ransom) ||
      !std::ranges::all_of(units, is_leader)) {
    return;
  }
  const PlayerId barbarians = game.unit(units.front()).owner;
  const int ransom = std::min(game.rules().combat.ransom_gold * static_cast<int>(units.size()),
                              std::max(0, game.data(barbarians).gold));
  add_gold(game, barbarians, -ransom);
  add_gold(game, game.unit(attacker).owner, ransom);
  tell_owner(game, news::leader_ransomed, attacker, ransom);
}

bool escapes(Game& game, UnitId id, UnitId attacker) {
  const Unit& unit = game.unit(id);
  const int pursuit = game.unit(attacker).moves;
  if (!game.world.type_of(id).flags.contains(UnitFlag::can_escape) ||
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
  const TileId refuge = *std::ranges::max_element(ways, {}, [&](TileId to) {
    return extras_defense_pct(game, game.world.type_of(id).unit_class, to);
  });
  spend_moves(game, id, step_cost(game, id, unit.tile, refuge));
  put_unit(game, id, refuge);
  return true;
}

void kill_stack(Game& game, UnitId attacker, TileId tile) {
  for (const UnitId id : copy_of(game.tile(tile).units)) {
    if (game.world.has(id) && game.unit(id).tile == tile && is_reachable(game, attacker, id) &&
        !escapes(game, id, attacker)) {
      tell_owner(game, news::unit_lost_with_defender, id);
      lose_unit(game, id, game.unit(attacker).owner);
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
  lose_unit(game, loser, context.player);
}

void occupy(Game& game, UnitId winner, TileId tile) {
  const int chance = game.settings()[Setting::occupychance];
  if (chance == 0 || !game.tile(tile).units.empty() || !game.state.random.combat.chance(chance)) {
    return;
  }
  // The attack has paid for one move of the step.
  const int paid = game.rules().movement.fragments;
  const int cost = std::max(paid, step_cost(game, winner, game.unit(winner).tile, tile));
  game.world.details(winner).moves += paid;
  const bool may_enter =
      game.tile(tile).city
          ? static_cast<bool>(check_action(game, winner, Action::conquer_city, {.tile = tile}))
          : !step_obstacle(game, winner, tile);
  if (may_enter) {
    relocate(game, winner, tile, cost);
  } else {
    spend_moves(game, winner, paid);
  }
}

/// The chance that the attacker beats whoever defends the tile.
double chance_against(const Game& game, UnitId attacker, TileId tile) {
  const UnitId defender = best_defender(game, attacker, tile);
  return defender ? combat_odds(game, attacker, defender).win_chance : 0;
}

bool wants_auto_attack(const Game& game, UnitId attacker, UnitId mover) {
  const TileId post = game.unit(attacker).tile;
  const double chance = chance_against(game, attacker, game.unit(mover).tile);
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
      if (game.world.stance(game.unit(id).owner, target.owner).state == DiplomaticState::war &&
          !game.world.type_of(id).flags.intersects(game.rules().combat.never_auto_attack)) {
        attackers.push_back(id);
      }
    }
  }
  std::ranges::stable_sort(attackers, std::greater(),
                           [&](UnitId id) { return chance_against(game, id, target.tile); });
  return attackers;
}

}  // namespace

void attack(Game& game, UnitId attacker, TileId tile, bool is_missile) {
  const UnitId defender = best_defender(game, attacker, tile);
  abandon_task(game, attacker);
  fight(game, attacker, defender);
  if (game.unit(attacker).hit_points == 0) {
    defeat(game, defender, attacker, tile);
    return;
  }
  const bool won = game.unit(defender).hit_points == 0;
  if (won) {
    game.world.details(attacker).moved = true;
    collect_ransom(game, attacker, tile);
    defeat(game, attacker, defender, tile);
    if (has_stack_death(game, tile)) {
      kill_stack(game, attacker, tile);
    }
    kill_citizen(game, attacker, tile);
  } else {
    for (const UnitId side : {attacker, defender}) {
      tell_owner(game, news::fight_undecided, side, game.unit(side).hit_points);
    }
  }
  if (is_missile) {
    remove_unit(game, attacker);
  } else if (won) {
    occupy(game, attacker, tile);
  }
}

void bombard(Game& game, UnitId attacker, TileId tile) {
  for (const UnitId defender : game.tile(tile).units) {
    if (!is_reachable(game, attacker, defender)) {
      continue;
    }
    const CombatOdds odds = combat_odds(game, attacker, defender);
    int& hit_points = game.world.details(defender).hit_points;
    const int floor_pct = game.effect(EffectType::bombard_limit_pct, defender);
    const int least =
        std::clamp(game.world.type_of(defender).hit_points * floor_pct / 100, 1, hit_points);
    for (int round = 0; round < game.world.type_of(attacker).bombard_rate; ++round) {
      hit_points =
          std::max(least, hit_points - (attacker_hits(game, odds) ? odds.attacker_firepower : 0));
    }
    tell_owner(game, news::unit_bombarded, defender, hit_points);
  }
  tell_owner(game, news::unit_has_bombarded, attacker);
  game.world.details(attacker).moves = 0;
  abandon_task(game, attacker);
  kill_citizen(game, attacker, tile);
}

bool is_intercepted(Game& game, PlayerId attacker, TileId tile) {
  return std::ranges::any_of(game.grid().within(tile, 2), [&](TileId near) {
    const CityId city = game.tile(near).city;
    if (!city) {
      return false;
    }
    const Context context{
        .player = game.city(city).owner, .other_player = attacker, .city = city, .tile = tile};
    return game.state.random.combat.chance(game.effect(EffectType::nuke_proof, context));
  });
}

void detonate(Game& game, PlayerId attacker, TileId tile) {
  tell_everyone(game, news::nuclear_blast, attacker);
  for (const TileId near : game.grid().within(tile, 1)) {
    for (const UnitId unit : copy_of(game.tile(near).units)) {
      if (game.world.has(unit) && game.unit(unit).tile == near) {
        tell_owner(game, news::unit_lost_in_blast, unit);
        lose_unit(game, unit, attacker);
      }
    }
    if (const CityId city = game.tile(near).city) {
      shrink_city(game, city, game.city(city).size / 2, attacker);
    }
    if (game.state.random.combat.chance(50)) {
      add_random_extra(game, near, ExtraCause::fallout);
    }
  }
}

void run_auto_attacks_on(Game& game, UnitId mover) {
  if (!game.settings().is_on(Setting::autoattack)) {
    return;
  }
  const PlayerId owner = game.unit(mover).owner;
  const ActionTargetChoice target{.tile = game.unit(mover).tile};
  for (const UnitId attacker : auto_attackers_of(game, mover)) {
    if (!game.world.has(mover) || game.unit(mover).owner != owner) {
      return;
    }
    if (!game.world.has(attacker) || game.unit(attacker).moves == 0 ||
        !wants_auto_attack(game, attacker, mover)) {
      continue;
    }
    for (const Action action : {Action::capture_units, Action::bombard, Action::attack}) {
      if (const ActionCheck checked = check_action(game, attacker, action, target)) {
        perform(game, attacker, checked.attempt);
        break;
      }
    }
  }
}

}  // namespace civrules::game
