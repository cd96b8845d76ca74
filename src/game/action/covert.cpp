#include "game/action/covert.hpp"

#include <algorithm>

#include "game/action/attacks.hpp"
#include "game/action/perform.hpp"
#include "game/city/buildings.hpp"
#include "game/city/conquest.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/unit/bribery.hpp"
#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/veteran_level.hpp"
#include "messages/phrases.hpp"

namespace civrules::game {
namespace {

/// Runs one covert action from start to end.
class CovertAction {
 public:
  CovertAction(Game& game, UnitId agent, const ActionAttempt& attempt)
      : game_(game),
        random_(game.state.random.covert),
        agent_(agent),
        player_(game.unit(agent).owner),
        victim_(target_player(game, attempt.action, attempt.target)),
        attempt_(attempt),
        action_(game.rules().actions[attempt.action]),
        target_(attempt.target),
        city_(game.tile(target_.tile).city) {}

  ActionEnd run() {
    const ActionResult result = action_.result;
    const UnitTypeId type = game_.unit(agent_).type;
    const bool is_guarded =
        result != ActionResult::spy_escape && result != ActionResult::bribe_stack;
    if (const UnitId guard = is_guarded ? find_guard() : UnitId()) {
      risk_incite_gold(2);
      return duel(guard);
    }
    const ActionEnd end = carry_out();
    if (end == ActionEnd::caught) {
      risk_incite_gold(4);
      report(statement(phrase::agent_caught));
      lose_unit(game_, agent_, UnitLossReason::caught, victim_);
    } else if (end == ActionEnd::failed) {
      spend_moves(game_, agent_, step_cost(game_, agent_, game_.unit(agent_).tile, target_.tile));
    } else if (game_.world.has(agent_) && !action_.spends_actor &&
               result != ActionResult::bribe_unit && result != ActionResult::bribe_stack) {
      escape();
    }
    if (end == ActionEnd::succeeded && result == ActionResult::plant_nuke) {
      detonate(game_, player_, type, attempt_);
    }
    return end;
  }

 private:
  bool has_flag(UnitId unit, UnitFlag flag) const {
    return game_.world.type_of(unit).flags.contains(flag);
  }

  void report(const Statement& what) {
    tell(game_, player_, target_.tile, news::own_agent_acted, what);
    tell(game_, victim_, target_.tile, news::foreign_agent_acted, player_, what);
  }

  UnitId find_guard() const {
    for (const UnitId unit : game_.tile(target_.tile).units) {
      if (game_.unit(unit).owner != player_ &&
          (has_flag(unit, UnitFlag::super_spy) ||
           (unit != target_.unit && has_flag(unit, UnitFlag::diplomat)))) {
        return unit;
      }
    }
    return {};
  }

  int duel_chance(UnitId guard) const {
    if (has_flag(guard, UnitFlag::super_spy) || has_flag(agent_, UnitFlag::super_spy)) {
      return has_flag(guard, UnitFlag::super_spy) ? 0 : 100;
    }
    const auto skill = [&](UnitId unit) {
      return (has_flag(unit, UnitFlag::spy) ? 25 : 0) + veteran_level(game_, unit).power_pct;
    };
    const int chance = 50 + skill(agent_) - skill(guard);
    const Context place{
        .player = game_.tile(target_.tile).owner, .city = city_, .tile = target_.tile};
    return std::clamp(chance - chance * game_.effect(EffectType::spy_resistant, place) / 100, 0,
                      100);
  }

  /// Whoever wins, the action ends here. Only Spy Attack has the duel as its aim.
  ActionEnd duel(UnitId guard) {
    const int chance = duel_chance(guard);
    const bool won = random_.chance(chance);
    const UnitId winner = won ? agent_ : guard;
    report(statement(won ? phrase::guard_killed : phrase::agent_killed));
    spend_moves(game_, agent_, game_.rules().movement.fragments);
    maybe_promote(
        game_, winner,
        game_.rules().combat.odds_scale_promotion ? 2 * (won ? 100 - chance : chance) : 100);
    lose_unit(game_, won ? guard : agent_, UnitLossReason::eliminated, game_.unit(winner).owner);
    if (!won) {
      return ActionEnd::caught;
    }
    return action_.result == ActionResult::spy_attack ? ActionEnd::succeeded : ActionEnd::failed;
  }

  bool passes_rolls(int count) {
    while (count > 0 && roll_for_success(game_, agent_, attempt_)) {
      --count;
    }
    return count == 0;
  }

  ActionEnd carry_out() {
    using enum ActionResult;
    if (action_.result == steal_tech || action_.result == steal_chosen_tech) {
      return take_tech(action_.result == steal_tech ? TechId() : target_.tech);
    }
    if (!passes_rolls(1)) {
      return ActionEnd::caught;
    }
    switch (action_.result) {
      case sabotage_city: return sabotage_at_random();
      case sabotage_building:
      case sabotage_production: return sabotage(target_.building);
      case poison_city: poison(); break;
      case spread_plague: infect(); break;
      case steal_gold: take_gold(); break;
      case steal_maps: take_maps(); break;
      case incite_city: incite(); break;
      case bribe_unit: bribe({target_.unit}); break;
      case bribe_stack: bribe(copy_of(game_.tile(target_.tile).units)); break;
      case sabotage_unit: damage_unit(); break;
      default: break;
    }
    return ActionEnd::succeeded;
  }

  /// An agent that fails to incite a revolt may lose a part of the price, perhaps to the victim.
  void risk_incite_gold(int divisor) {
    const int chance = game_.settings()[Setting::incite_gold_loss_chance];
    if (action_.result != ActionResult::incite_city || chance == 0 || !random_.chance(chance)) {
      return;
    }
    const int gold = incite_price(game_, player_, city_) / divisor;
    add_gold(game_, player_, -gold);
    tell_owner(game_, news::incite_gold_lost, agent_, gold);
    if (random_.chance(game_.settings()[Setting::incite_gold_capt_chance])) {
      add_gold(game_, victim_, gold);
    }
  }

  void infect() {
    report(statement(game_, phrase::plague_spread, city_));
    game_.data(city_).turn_plague = game_.turn();
    shrink_city(game_, city_, 1, CitySizeReason::plague);
  }

  void poison() {
    report(statement(game_, phrase::city_poisoned, city_));
    if (game_.rules().covert.poison_empties_food_stock) {
      game_.world.details(city_).food_stock = 0;
    }
    shrink_city(game_, city_, 1, CitySizeReason::poison, player_);
  }

  void take_gold() {
    const std::int64_t gold = game_.player(victim_).gold;
    const std::int64_t most = gold * game_.effect(EffectType::max_stolen_gold_pm, city_) / 1000;
    const std::int64_t taken = 1 + random_.below(std::min(most, gold));
    add_gold(game_, victim_, -as_amount(game_, taken));
    add_gold(
        game_, player_,
        as_amount(game_, taken - taken * game_.effect(EffectType::thiefs_share_pm, agent_) / 1000));
    report(statement(game_, phrase::gold_stolen, taken, city_));
  }

  /// Hits the production half of the time, even if it has no shields.
  ActionEnd sabotage_at_random() {
    std::vector<BuildingId> buildings = copy_of(game_.city(city_).buildings);
    std::erase_if(buildings,
                  [&](BuildingId id) { return game_.rules().buildings[id].sabotage <= 0; });
    if (buildings.empty() && game_.city(city_).shield_stock == 0) {
      tell_owner(game_, news::nothing_to_sabotage, agent_);
      return ActionEnd::failed;
    }
    return sabotage(buildings.empty() || random_.chance(50) ? BuildingId()
                                                            : random_.pick(buildings));
  }

  /// With no building, it hits the production.
  ActionEnd sabotage(BuildingId building) {
    if (!building) {
      set_shields(game_, city_, 0);
      report(statement(game_, phrase::production_sabotaged, city_));
      return ActionEnd::succeeded;
    }
    const int ease = game_.rules().buildings[building].sabotage;
    if (!game_.city(city_).buildings.contains(building) || ease <= 0) {
      tell_owner(game_, news::nothing_to_sabotage, agent_);
      return ActionEnd::failed;
    }
    const int resistance = game_.effect(EffectType::building_saboteur_resistant, city_);
    if (!random_.chance(ease - ease * resistance / 100)) {
      return ActionEnd::caught;
    }
    lose_building(game_, city_, building, BuildingLossReason::sabotaged, agent_);
    report(statement(game_, phrase::building_sabotaged, building, city_));
    return ActionEnd::succeeded;
  }

  ActionEnd take_tech(TechId wanted) {
    const int ignored = game_.effect(EffectType::stealings_ignore, agent_);
    const int earlier = ignored < 0 ? 0 : std::max(0, game_.data(city_).tech_thefts - ignored);
    if ((earlier > 0 && action_.spends_actor) || !passes_rolls((wanted ? 2 : 1) + earlier)) {
      return ActionEnd::caught;
    }
    const auto count_techs = [&] {
      return game_.player(player_).techs.size() + game_.player(player_).future_techs;
    };
    // A tech that is forgotten on the way counts as none.
    const auto before = count_techs();
    if (!steal_tech(game_, player_, victim_, wanted) || count_techs() == before) {
      tell_owner(game_, news::no_tech_to_steal, agent_);
      return ActionEnd::failed;
    }
    ++game_.data(city_).tech_thefts;
    return ActionEnd::succeeded;
  }

  void incite() {
    add_gold(game_, player_, -incite_price(game_, player_, city_));
    report(statement(game_, phrase::city_incited, city_));
    shrink_city(game_, city_, game_.city(city_).size > 1 ? 1 : 0, CitySizeReason::incited);
    set_shields(game_, city_, 0);
    steal_tech(game_, player_, victim_);
    transfer_city(game_, city_, player_, {.unit_range = 1, .reason = CityTransferReason::incited});
    announce_capture(game_, city_, victim_, agent_, EventReason::incited);
  }

  void bribe(const std::vector<UnitId>& units) {
    for (const UnitId unit : units) {
      add_gold(game_, player_, -bribe_price(game_, player_, unit));
      report(statement(game_, phrase::unit_bribed, unit));
      count_loss(game_, unit, player_);
      signal(game_, ScriptSignal::unit_lost, unit, game_.unit(unit).owner, UnitLossReason::bribed);
    }
    for (const UnitId unit : units) {
      // Cargo changes hands with its transport.
      if (game_.unit(unit).owner != player_) {
        hand_over_unit(game_, unit, player_, game_.unit(agent_).home);
      }
    }
    const bool is_displaced = !is_friendly(game_, player_, target_.tile);
    for (const UnitId unit : units) {
      if (game_.world.has(unit)) {
        separate_from_strangers(game_, unit);
      }
    }
    if (!game_.world.has(agent_)) {
      return;
    }
    maybe_promote(game_, agent_);
    if (is_displaced && game_.rules().action_rules.moves_are_actions) {
      return;
    }
    if (!advance_after(game_, agent_, attempt_) && game_.world.has(agent_)) {
      game_.world.details(agent_).moves = 0;
    }
  }

  void damage_unit() {
    report(statement(game_, phrase::unit_sabotaged, target_.unit));
    if (int& hit_points = game_.world.details(target_.unit).hit_points; hit_points > 1) {
      hit_points /= 2;
    } else {
      lose_unit(game_, target_.unit, UnitLossReason::killed, player_);
    }
  }

  void take_maps() {
    const Context context{.player = player_,
                          .other_player = victim_,
                          .unit = agent_,
                          .unit_type = game_.unit(agent_).type,
                          .action = attempt_.action};
    const int chance = 100 + game_.effect(EffectType::maps_stolen_pct, context);
    const bool shows_cities = game_.rules().action_rules.stolen_maps_show_all_cities;
    for (const TileId tile : game_.grid().tiles()) {
      if (knows(game_, victim_, tile) &&
          ((shows_cities && game_.tile(tile).city) || random_.chance(chance))) {
        share_tile(game_, victim_, player_, tile);
      }
    }
    report(statement(game_, phrase::maps_stolen, city_));
  }

  void escape() {
    const int chance = game_.settings()[Setting::diplchance] +
                       veteran_level(game_, agent_).power_pct -
                       game_.world.type_of(agent_).veteran_levels.front().power_pct;
    const CityId refuge_city =
        nearest_city(game_, player_, city_ ? target_.tile : game_.unit(agent_).tile);
    if (refuge_city &&
        can_place(game_, player_, game_.unit(agent_).type, game_.city(refuge_city).tile) &&
        (has_flag(agent_, UnitFlag::super_spy) || random_.chance(chance))) {
      tell_owner(game_, news::agent_escaped, agent_, refuge_city);
      maybe_promote(game_, agent_);
      relocate(game_, agent_, game_.city(refuge_city).tile, 0);
    } else {
      tell_owner(game_, news::agent_did_not_escape, agent_);
      lose_unit(game_, agent_, UnitLossReason::caught, victim_);
    }
  }

  Game& game_;
  RandomStream& random_;
  UnitId agent_;
  PlayerId player_;
  PlayerId victim_;
  ActionAttempt attempt_;
  const ActionType& action_;
  ActionTargetChoice target_;
  CityId city_;
};

}  // namespace

ActionEnd act_covertly(Game& game, UnitId actor, const ActionAttempt& attempt) {
  const UninterruptedStep step(game);
  return CovertAction(game, actor, attempt).run();
}

bool roll_for_success(Game& game, UnitId actor, const ActionAttempt& attempt) {
  return game.rules().actions[attempt.action].base_odds == BaseOdds::no_roll ||
         game.state.random.covert.chance(success_chance(game, actor, attempt));
}

}  // namespace civrules::game
